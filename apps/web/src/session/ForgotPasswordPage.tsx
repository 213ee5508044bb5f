import { Alert, Anchor, Button, Stack, TextInput } from '@mantine/core';
import { IconMailCheck, IconMailOff } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client.js';
import { problemIn } from '../api/problem.js';
import { read } from '../api/queries.js';
import { Failure, Loaded } from '../shell/states.js';
import { Doorway } from './Doorway.js';

export function ForgotPasswordPage(): ReactNode {
  const resets = useQuery(read('GET /password-resets', {}));
  return (
    <Doorway title={t('Forgot your password?')}>
      <Loaded query={resets}>
        {({ available }) =>
          available ? (
            <ResetForm />
          ) : (
            <Alert role="note" color="orange" icon={<IconMailOff />}>
              {t(
                'Mail is not set up, so no link can be sent. Ask an admin for a new password. If you are the only admin, whoever runs Roomlog can let you in with “roomlog reset-password”.',
              )}
            </Alert>
          )
        }
      </Loaded>
      <Anchor component={Link} to="/" size="sm" mx="auto">
        {t('Back to signing in')}
      </Anchor>
    </Doorway>
  );
}

function ResetForm(): ReactNode {
  const [username, setUsername] = useState('');
  const ask = useMutation({ mutationFn: () => api('POST /password-resets', { body: { username } }) });
  if (ask.isSuccess) {
    return (
      <Alert role="status" icon={<IconMailCheck />} title={t('Look in your mail')}>
        {t(
          'If that account has a confirmed address, a link is on its way there. It works for an hour. If none comes, ask an admin.',
        )}
      </Alert>
    );
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        ask.mutate();
      }}
    >
      <Stack>
        {problemIn(ask.error)?.code === 'too-many-attempts' ? (
          <Alert color="red">{t('Too many links were asked for from here. Try again in an hour.')}</Alert>
        ) : (
          <Failure error={ask.error} />
        )}
        <TextInput
          label={t('Username or email')}
          description={t('You get a link on which to choose a new password.')}
          autoComplete="username"
          autoCapitalize="none"
          autoFocus
          required
          withAsterisk={false}
          size="md"
          value={username}
          onChange={(event) => setUsername(event.target.value)}
        />
        <Button type="submit" size="md" mt="xs" loading={ask.isPending}>
          {t('Send the link')}
        </Button>
      </Stack>
    </form>
  );
}
