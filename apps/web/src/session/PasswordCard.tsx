import { Alert, Button, PasswordInput, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconCircleCheck } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { problemIn } from '../api/problem.js';
import { Card } from '../shell/Card.js';
import { Failure } from '../shell/states.js';
import { NEW_PASSWORD, newPasswordChecks, NewPasswordFields } from './NewPasswordFields.js';
import { renewSession } from './renewal.js';
import { useUser } from './session.js';

const isWrongPassword = (error: unknown): boolean => problemIn(error)?.code === 'wrong-credentials';

export function PasswordCard(): ReactNode {
  const { username } = useUser();
  const form = useForm({
    initialValues: { currentPassword: '', ...NEW_PASSWORD },
    validate: {
      currentPassword: (text) => (text ? null : t('Enter your current password.')),
      ...newPasswordChecks,
    },
  });
  const change = useMutation({
    mutationFn: ({ currentPassword, newPassword }: typeof form.values) =>
      renewSession(api('PUT /sessions/current/password', { body: { currentPassword, newPassword } })),
    onSuccess: () => form.reset(),
    onError: (error) => {
      if (!isWrongPassword(error)) return;
      form.setFieldError('currentPassword', t('This is not your current password.'));
      form.getInputNode('currentPassword')?.focus();
    },
  });
  const submit = form.onSubmit(
    (values) => change.mutate(values),
    (errors) => {
      change.reset();
      form.getInputNode(Object.keys(errors)[0] ?? '')?.focus();
    },
  );
  return (
    <Card title={t('Change password')}>
      <form onSubmit={submit}>
        <Stack>
          {change.isSuccess && (
            <Alert icon={<IconCircleCheck />} role="status">
              {t('Your password is changed, and you are signed out on all other devices.')}
            </Alert>
          )}
          <Failure error={isWrongPassword(change.error) ? null : change.error} />
          <PasswordInput
            label={t('Current password')}
            autoComplete="current-password"
            maxLength={200}
            {...form.getInputProps('currentPassword')}
          />
          <NewPasswordFields username={username ?? ''} inputs={form.getInputProps} />
          <Button type="submit" mt="xs" loading={change.isPending}>
            {t('Change password')}
          </Button>
        </Stack>
      </form>
    </Card>
  );
}
