import { Group, Radio } from '@mantine/core';
import type { Scope } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';

interface Props {
  value: Scope;
  onChange: (scope: Scope) => void;
}

/** Which occurrences of a series a write is for. */
export function ScopeChoice({ value, onChange }: Props): ReactNode {
  return (
    <Radio.Group label={t('Which dates of the series?')} value={value} onChange={(scope) => onChange(scope)}>
      <Group mt={6} gap="xs" style={{ columnGap: 'var(--mantine-spacing-lg)' }}>
        <Radio value="this" label={t('Only this one')} />
        <Radio value="following" label={t('This and following')} />
        <Radio value="all" label={t('All to come')} />
      </Group>
    </Radio.Group>
  );
}
