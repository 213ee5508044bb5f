import { Anchor, Button, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Link, useLocation, useNavigate } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { problemIn } from '../api/problem.js';
import { Failure, Loaded } from '../shell/states.js';
import { Doorway } from './Doorway.js';
import { NEW_PASSWORD, newPasswordChecks, NewPasswordFields } from './NewPasswordFields.js';
import { switchUser } from './session.js';

const isSpent = (error: unknown): boolean => problemIn(error)?.code === 'link-spent';

/** Where the link of an invitation or a reset leads. */
export function ChoosePasswordPage(): ReactNode {
  const token = useLocation({ select: ({ hash }) => hash });
  const navigate = useNavigate();
  const holder = useQuery({
    queryKey: ['POST /password-links/preview', token],
    queryFn: () => api('POST /password-links/preview', { body: { token } }),
  });
  const form = useForm({ initialValues: NEW_PASSWORD, validate: newPasswordChecks });
  const choose = useMutation({
    mutationFn: (password: string) => api('POST /password-links/use', { body: { token, password } }),
    async onSuccess({ user }) {
      switchUser(user);
      await navigate({ to: '/', replace: true });
    },
  });
  if (isSpent(holder.error) || isSpent(choose.error)) return <SpentLink />;
  const submit = form.onSubmit(
    ({ newPassword }) => choose.mutate(newPassword),
    (errors) => form.getInputNode(Object.keys(errors)[0] ?? '')?.focus(),
  );
  return (
    <Doorway
      title={holder.data?.invited ? t('Welcome') : t('Choose a password')}
      note={holder.data && t('{{name}}, your username is {{username}}.', { ...holder.data })}
    >
      <Loaded query={holder}>
        {({ username }) => (
          <form onSubmit={submit}>
            <Stack>
              <Failure error={choose.error} />
              <NewPasswordFields username={username} inputs={form.getInputProps} />
              <Button type="submit" size="md" mt="xs" loading={choose.isPending}>
                {t('Save and sign in')}
              </Button>
            </Stack>
          </form>
        )}
      </Loaded>
    </Doorway>
  );
}

function SpentLink(): ReactNode {
  return (
    <Doorway title={t('This link no longer works')}>
      <Text size="sm">
        {t(
          'It has been used, has expired or is not complete. If you have chosen a password already, sign in with that.',
        )}
      </Text>
      <Button component={Link} to="/" size="md">
        {t('Sign in')}
      </Button>
      <Anchor component={Link} to="/forgot-password" size="sm" mx="auto">
        {t('Ask for a new link')}
      </Anchor>
    </Doorway>
  );
}
