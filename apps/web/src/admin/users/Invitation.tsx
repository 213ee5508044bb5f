import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import type { InvitationView, UserView } from '@roomlog/contracts';
import { IconMailCheck, IconMailOff } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../../api/client.js';
import { CopyField } from '../../shell/CopyField.js';
import { Failure } from '../../shell/states.js';

interface Props {
  user: UserView;
  /** That of a user who was just added. */
  first?: InvitationView;
  onDone: () => void;
}

export function Invitation({ user: { id, name, email }, first, onDone }: Props): ReactNode {
  const invite = useMutation({
    mutationFn: (mail: boolean) => api('POST /users/{id}/invitation', { id, body: { mail } }),
  });
  const invitation = invite.data ?? first;
  const news: Partial<Record<InvitationView['mail'], string>> = {
    sent: t('The invitation was mailed to {{email}}.', { email }),
    failed: t('The mail to {{email}} could not be sent. Check the address, or pass the link on yourself.', { email }),
    'no-server': t('Mail is not set up, so nothing was sent. Pass the link on yourself.'),
    'no-address': t('They have no address, so nothing was sent. Pass the link on yourself.'),
  };
  const sent = invitation?.mail === 'sent';
  return (
    <Stack>
      <Failure error={invite.error} />
      {invitation && news[invitation.mail] && (
        <Alert role="status" color={sent ? undefined : 'orange'} icon={sent ? <IconMailCheck /> : <IconMailOff />}>
          {news[invitation.mail]}
        </Alert>
      )}
      <Text size="sm">
        {t('{{name}} can sign in after choosing a password on a link. It works once, for seven days.', { name })}
      </Text>
      {invitation && <CopyField label={t('Their link')} value={new URL(invitation.link, location.origin).href} />}
      <Group justify="flex-end" gap="xs" mt="xs">
        {!invitation && (
          <Button
            variant="default"
            loading={invite.isPending && !invite.variables}
            onClick={() => invite.mutate(false)}
          >
            {t('Show a link')}
          </Button>
        )}
        {invitation?.mail !== 'no-server' && (
          <Button variant="default" loading={invite.isPending && invite.variables} onClick={() => invite.mutate(true)}>
            {t('Mail it again')}
          </Button>
        )}
        <Button onClick={onDone} autoFocus data-autofocus>
          {t('Done')}
        </Button>
      </Group>
    </Stack>
  );
}
