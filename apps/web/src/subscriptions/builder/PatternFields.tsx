import { Group, NativeSelect, NumberInput } from '@mantine/core';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { Conditions } from './Conditions.js';
import type { Draft } from './draft.js';
import type { Faults } from './faults.js';

export interface DraftProps {
  draft: Draft;
  faults: Faults;
  onChange: (changes: Partial<Draft>) => void;
}

const [HOUR, DAY] = [60, 24 * 60];

export function PatternFields({ draft, faults, onChange }: DraftProps): ReactNode {
  const { kind, count, per, withinMinutes } = draft;
  const [unit, setUnit] = useState([DAY, HOUR].find((each) => withinMinutes % each === 0) ?? 1);
  const step = (name: 'first' | 'second', legend: string): ReactNode => (
    <Conditions
      legend={legend}
      none={t('Anything that happens.')}
      rows={draft[name]}
      faultAt={(index) => faults[`${name}.${index}`]}
      onChange={(rows) => onChange({ [name]: rows })}
    />
  );
  return (
    <>
      {step('first', kind === 'times' ? t('Count') : t('First'))}
      {kind !== 'times' && step('second', kind === 'then' ? t('Followed by') : t('Not followed by'))}
      <Group gap="xs" align="flex-start">
        {kind === 'times' && (
          <NumberInput
            label={t('How many times')}
            flex="1 1 130px"
            allowDecimal={false}
            allowNegative={false}
            hideControls
            value={count || ''}
            error={faults.count}
            onChange={(typed) => onChange({ count: Number(typed) })}
          />
        )}
        <NumberInput
          label={t('Within')}
          flex="1 1 100px"
          allowNegative={false}
          hideControls
          defaultValue={withinMinutes / unit}
          error={faults.withinMinutes}
          onChange={(typed) => onChange({ withinMinutes: Number(typed) * unit })}
        />
        <NativeSelect
          label={t('Unit')}
          flex="1 1 110px"
          data={[
            { value: '1', label: t('minutes') },
            { value: String(HOUR), label: t('hours') },
            { value: String(DAY), label: t('days') },
          ]}
          value={String(unit)}
          onChange={({ target }) => {
            setUnit(Number(target.value));
            onChange({ withinMinutes: (withinMinutes / unit) * Number(target.value) });
          }}
        />
        <NativeSelect
          label={t('For')}
          flex="2 1 180px"
          data={[
            { value: 'booking', label: t('The same booking') },
            { value: 'room', label: t('The same room') },
          ]}
          value={per}
          onChange={({ target }) => onChange({ per: target.value as Draft['per'] })}
        />
      </Group>
    </>
  );
}
