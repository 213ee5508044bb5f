import { Anchor, Checkbox, Stack } from '@mantine/core';
import type { Channel, MailView } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { channelLabel } from './words.js';

interface Props {
  value: Channel[];
  withWebhook: boolean;
  error?: string;
  onChange: (channels: Channel[]) => void;
}

function whereMailGoes({ available, email }: MailView): ReactNode {
  if (!available) return t('Mail is not set up. Ask whoever runs Roomlog.');
  if (email) return t('To {{email}}', { email });
  return (
    <>
      {t('Your account has no mail address.')}{' '}
      <Anchor component={Link} to="/account" inherit underline="always">
        {t('Add one')}
      </Anchor>
    </>
  );
}

export function ChannelChoice({ value, withWebhook, error, onChange }: Props): ReactNode {
  const { data: mail } = useQuery(read('GET /sessions/current/mail', {}));
  const mailWorks = mail?.available === true && mail.email !== '';
  return (
    <Checkbox.Group
      label={t('Tell me by')}
      description={value.length === 0 && t('With none of these, it is paused.')}
      inputWrapperOrder={['label', 'input', 'description', 'error']}
      value={value}
      error={error}
      onChange={onChange}
    >
      <Stack gap="xs" my={6}>
        <Checkbox value="inbox" label={channelLabel('inbox')} />
        <Checkbox
          value="mail"
          label={channelLabel('mail')}
          description={mail && whereMailGoes(mail)}
          disabled={!mailWorks && !value.includes('mail')}
        />
        {withWebhook && (
          <Checkbox value="webhook" label={channelLabel('webhook')} description={t('For another system')} />
        )}
      </Stack>
    </Checkbox.Group>
  );
}
