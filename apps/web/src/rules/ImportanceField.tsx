import { Input, SegmentedControl } from '@mantine/core';
import { IMPORTANCES, type Importance } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { importanceLabel } from './importance.js';

interface Props {
  value: Importance;
  description: string;
  onChange: (importance: Importance) => void;
}

export function ImportanceField({ value, description, onChange }: Props): ReactNode {
  return (
    <Input.Wrapper label={t('Importance')} labelElement="div" description={description}>
      <SegmentedControl
        aria-label={t('Importance')}
        fullWidth
        mt={6}
        data={IMPORTANCES.map((importance) => ({ value: importance, label: importanceLabel(importance) }))}
        value={value}
        onChange={onChange}
      />
    </Input.Wrapper>
  );
}
