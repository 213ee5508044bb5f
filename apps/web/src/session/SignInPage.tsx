import { Anchor, Button, PasswordInput, Stack, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client.js';
import { Failure } from '../shell/states.js';
import { CompanyButton } from './CompanyButton.js';
import { Doorway } from './Doorway.js';
import { switchUser } from './session.js';

/** It stands in for whichever page was asked for, which then appears at the same URL. */
export function SignInPage(): ReactNode {
  const [username, setUsername] = useState('');
  const [password, setPassword] = useState('');
  const signIn = useMutation({
    mutationFn: () => api('POST /sessions', { body: { username, password } }),
    onSuccess: ({ user }) => switchUser(user),
  });
  return (
    <Doorway title={t('Sign in')} note={t('Meeting rooms, at every front desk.')}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate();
        }}
      >
        <Stack>
          <Failure error={signIn.error} />
          <TextInput
            label={t('Username')}
            autoComplete="username"
            autoCapitalize="none"
            autoFocus
            required
            withAsterisk={false}
            size="md"
            value={username}
            onChange={(event) => setUsername(event.target.value)}
          />
          <PasswordInput
            label={t('Password')}
            autoComplete="current-password"
            required
            withAsterisk={false}
            size="md"
            value={password}
            onChange={(event) => setPassword(event.target.value)}
          />
          <Button type="submit" size="md" mt="xs" loading={signIn.isPending}>
            {t('Sign in')}
          </Button>
        </Stack>
      </form>
      <Anchor component={Link} to="/forgot-password" size="sm" mx="auto">
        {t('Forgot your password?')}
      </Anchor>
      <CompanyButton />
    </Doorway>
  );
}
