import { TextInput, type TextInputProps } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';

/** Not of the type `email`, or the browser would object in its own words, before the form can. */
export function EmailField(props: TextInputProps): ReactNode {
  return (
    <TextInput
      label={t('Email')}
      inputMode="email"
      autoCapitalize="none"
      autoComplete="off"
      spellCheck={false}
      maxLength={254}
      {...props}
    />
  );
}

/** Sites take an address as browsers do, so the browser is asked. An empty field is fine. */
export function checkEmail(text: string): string | null {
  const { validity } = Object.assign(document.createElement('input'), { type: 'email', value: text });
  return validity.typeMismatch ? t('Enter one address, such as name@example.com.') : null;
}
