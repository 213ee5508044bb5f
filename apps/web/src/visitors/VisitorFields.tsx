import { SimpleGrid, TextInput, type MantineSize } from '@mantine/core';
import { useForm, type UseFormReturnType } from '@mantine/form';
import type { Visitor } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { checkEmail } from '../mail/EmailField.js';

export type VisitorForm = UseFormReturnType<Required<Visitor>>;

export function useVisitorForm(visitor?: Visitor | null): VisitorForm {
  return useForm<Required<Visitor>>({
    initialValues: { name: '', company: '', email: '', phone: '', ...visitor },
    validate: { name: (name) => (name.trim() ? null : t('Enter a name.')), email: checkEmail },
  });
}

/** A browser must not offer one visitor's details to the next. */
export function VisitorFields({ form, size }: { form: VisitorForm; size?: MantineSize }): ReactNode {
  const shared = { size, autoComplete: 'off' };
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
      <TextInput label={t('Name')} maxLength={200} data-autofocus {...shared} {...form.getInputProps('name')} />
      <TextInput label={t('Company')} maxLength={200} {...shared} {...form.getInputProps('company')} />
      <TextInput label={t('Email')} inputMode="email" maxLength={254} {...shared} {...form.getInputProps('email')} />
      <TextInput label={t('Phone')} type="tel" maxLength={64} {...shared} {...form.getInputProps('phone')} />
    </SimpleGrid>
  );
}
