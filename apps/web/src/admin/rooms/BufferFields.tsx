import { NumberInput, Text } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';

export type InputProps = ReturnType<UseFormReturnType<object>['getInputProps']>;

export const WHOLE_NUMBER = { allowDecimal: false, allowNegative: false, hideControls: true } as const;

interface Props {
  inputFor: (field: 'setupMinutes' | 'teardownMinutes') => InputProps;
  /** What holds while a field is empty. */
  otherwise?: { setupMinutes: number | string; teardownMinutes: number | string };
}

export function BufferFields({ inputFor, otherwise }: Props): ReactNode {
  const fields = [
    ['setupMinutes', t('Set-up')],
    ['teardownMinutes', t('Tear-down')],
  ] as const;
  return fields.map(([field, label]) => (
    <NumberInput
      key={field}
      label={label}
      aria-description={t('In minutes')}
      rightSection={
        <Text size="xs" c="dimmed">
          {t('min')}
        </Text>
      }
      rightSectionWidth={40}
      rightSectionPointerEvents="none"
      placeholder={String(otherwise?.[field] || 0)}
      {...WHOLE_NUMBER}
      {...inputFor(field)}
    />
  ));
}
