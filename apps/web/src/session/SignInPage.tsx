import { Button, Center, Paper, PasswordInput, Stack, Text, TextInput, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client.js';
import { Brand } from '../shell/Brand.js';
import { Failure } from '../shell/states.js';
import { switchUser } from './session.js';

/** It stands in for whichever page was asked for, which then appears at the same URL. */
export function SignInPage(): ReactNode {
  useDocumentTitle(`${t('Sign in')} · Roomlog`);
  const [username, setUsername] = useState('');
  const [password, setPassword] = useState('');
  const signIn = useMutation({
    mutationFn: () => api('POST /sessions', { body: { username, password } }),
    onSuccess: ({ user }) => switchUser(user),
  });
  return (
    <Center component="main" mih="100dvh" p="md" bg="var(--roomlog-canvas)">
      <Stack w="100%" maw={380} gap="lg">
        <Center>
          <Brand size={40} />
        </Center>
        <Paper
          component="form"
          withBorder
          shadow="sm"
          p="xl"
          onSubmit={(event) => {
            event.preventDefault();
            signIn.mutate();
          }}
        >
          <Stack>
            <div>
              <Title order={1}>{t('Sign in')}</Title>
              <Text c="dimmed" size="sm">
                {t('Meeting rooms, at every front desk.')}
              </Text>
            </div>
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
        </Paper>
      </Stack>
    </Center>
  );
}
