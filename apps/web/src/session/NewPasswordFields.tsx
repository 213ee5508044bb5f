import { PasswordInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';

const SHORTEST = 8;

export const NEW_PASSWORD = { newPassword: '', repeated: '' };
type Values = typeof NEW_PASSWORD;

export const newPasswordChecks = {
  newPassword: (text: string): string | null =>
    text.length >= SHORTEST ? null : t('Use at least {{length}} characters.', { length: SHORTEST }),
  repeated: (text: string, { newPassword }: Values): string | null =>
    text === newPassword ? null : t('The two passwords differ.'),
};

interface Props {
  username: string;
  inputs: (field: keyof Values) => ReturnType<UseFormReturnType<Values>['getInputProps']>;
}

export function NewPasswordFields({ username, inputs }: Props): ReactNode {
  return (
    <>
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={username} />
      <PasswordInput
        label={t('New password')}
        description={t('At least {{length}} characters. A few unrelated words work well.', { length: SHORTEST })}
        autoComplete="new-password"
        maxLength={200}
        {...inputs('newPassword')}
      />
      <PasswordInput
        label={t('Repeat the new password')}
        autoComplete="new-password"
        maxLength={200}
        {...inputs('repeated')}
      />
    </>
  );
}
