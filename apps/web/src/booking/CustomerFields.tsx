import { Combobox, Group, Text, TextInput, useCombobox, type TextInputProps } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { EmailField } from '../mail/EmailField.js';
import type { Details } from './details.js';

interface Props {
  form: UseFormReturnType<Details>;
}

export function CustomerFields({ form }: Props): ReactNode {
  const mailed = useQuery(read('GET /sessions/current/mail', {})).data?.available !== false;
  return (
    <>
      <Completing
        form={form}
        field="name"
        label={t('Customer')}
        placeholder={t('Name or company')}
        maxLength={200}
        data-autofocus
      />
      <Group gap="xs" grow align="flex-start">
        <Completing form={form} field="phone" label={t('Phone')} type="tel" maxLength={64} />
        <TextInput label={t('ID number')} maxLength={64} autoComplete="off" {...form.getInputProps('idNumber')} />
      </Group>
      <EmailField
        description={
          mailed
            ? t('Optional. Confirmations and reminders go there.')
            : t('Optional. Mail is not set up, so none is sent.')
        }
        {...form.getInputProps('email')}
      />
    </>
  );
}

/** A few letters or digits bring up returning customers, and choosing one fills in all their fields. */
function Completing({
  form,
  field,
  ...input
}: Props & Omit<TextInputProps, 'form'> & { field: 'name' | 'phone' }): ReactNode {
  const combobox = useCombobox({ onDropdownClose: () => combobox.resetSelectedOption() });
  const [typed] = useDebouncedValue(form.values[field].trim(), 150);
  // One character of Chinese says as much as two letters.
  const enabled = combobox.dropdownOpened && (typed.length >= 2 || /\p{Ideographic}/u.test(typed));
  const { data } = useQuery({ ...read('GET /customers', { query: { q: typed } }), enabled });
  const customers = (enabled && data?.items) || [];

  function choose(index: string): void {
    const { name = '', phone = '', idNumber = '', email = '' } = customers[Number(index)] ?? {};
    form.setValues({ name, phone, idNumber, email });
    combobox.closeDropdown();
  }

  return (
    <Combobox store={combobox} onOptionSubmit={choose} withinPortal={false}>
      <Combobox.Target withExpandedAttribute>
        <TextInput
          {...input}
          autoComplete="off"
          value={form.values[field]}
          error={form.errors[field]}
          onBlur={() => combobox.closeDropdown()}
          onChange={({ target }) => {
            form.setFieldValue(field, target.value);
            combobox.openDropdown();
          }}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={customers.length === 0}>
        <Combobox.Options aria-label={t('Returning customers')}>
          {customers.map(({ name, phone, email }, index) => (
            <Combobox.Option key={index} value={String(index)}>
              <Text size="sm" fw={550}>
                {name}
              </Text>
              <Text size="xs" opacity={0.85}>
                {[phone, email].filter(Boolean).join(' · ')}
              </Text>
            </Combobox.Option>
          ))}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
