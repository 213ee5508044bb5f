import { Alert, Button, Stack, Switch } from '@mantine/core';
import { useForm } from '@mantine/form';
import { notifications } from '@mantine/notifications';
import type { MailView } from '@roomlog/contracts';
import { IconMailOff, IconMailQuestion } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { changedFields } from '../api/changes.js';
import { read, useWrite } from '../api/queries.js';
import { Card } from '../shell/Card.js';
import { Failure, Loaded } from '../shell/states.js';
import { checkEmail, EmailField } from './EmailField.js';

export function MailCard(): ReactNode {
  const query = useQuery(read('GET /sessions/current/mail', {}));
  return (
    <Card title={t('Mail')}>
      <Loaded query={query}>{(mail) => <MailForm mail={mail} />}</Loaded>
    </Card>
  );
}

function MailForm({ mail: { available, emailUnconfirmed, ...settings } }: { mail: MailView }): ReactNode {
  const form = useForm({ initialValues: settings, validate: { email: checkEmail } });
  const { mutate, error, isPending } = useWrite('PATCH /sessions/current/mail');
  function onSuccess({ email, letters }: MailView): void {
    form.setInitialValues({ email, letters });
    form.reset();
    notifications.show({ message: t('Your mail settings are saved.'), role: 'status' });
  }
  const save = form.onSubmit(
    (values) => mutate({ body: changedFields(values, form.getInitialValues()) }, { onSuccess }),
    () => form.getInputNode('email')?.focus(),
  );
  return (
    <form onSubmit={save}>
      <Stack>
        {!available && (
          <Alert role="note" color="orange" icon={<IconMailOff />}>
            {t(
              'Mail is not set up, so none is sent until whoever runs Roomlog adds a mail server. Your inbox works without it.',
            )}
          </Alert>
        )}
        <Failure error={error} />
        <EmailField
          description={t('Mail from your subscriptions goes there too. Leave it empty for no mail at all.')}
          autoComplete="email"
          {...form.getInputProps('email')}
        />
        {emailUnconfirmed && (
          <Alert role="note" color="orange" icon={<IconMailQuestion />}>
            {t(
              'Ask an admin to confirm this address. Until then it gets your mail, but no link for a forgotten password, and cannot invite a room.',
            )}
          </Alert>
        )}
        <Switch
          label={t('Mail me about my own bookings')}
          description={t('Confirmations, changes, relocations, waitlist offers and reminders.')}
          {...form.getInputProps('letters', { type: 'checkbox' })}
        />
        <Button type="submit" mt="xs" loading={isPending}>
          {t('Save')}
        </Button>
      </Stack>
    </form>
  );
}
