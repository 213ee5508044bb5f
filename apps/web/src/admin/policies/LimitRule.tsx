import { Group, NumberInput, Select } from '@mantine/core';
import type { PolicyInForce } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { formatDuration } from '../../time/duration.js';
import { Rule, type Control, type Editing } from './Rule.js';

const MINUTES_IN = { minutes: 1, hours: 60, days: 24 * 60, weeks: 7 * 24 * 60 };
type Unit = keyof typeof MINUTES_IN;
type Limit = number | 'none';

interface Words {
  label: string;
  /** From the smallest, which is the one that the field is kept in. */
  units: readonly [Unit, Unit, ...Unit[]];
  /** What an empty field means. */
  empty: string;
}

interface Props extends Words {
  editing: Editing;
  field: Extract<keyof PolicyInForce, `${string}Minutes` | `${string}Days` | 'minutesPerWeek'>;
  about: string;
}

/** A length of time, in the unit that the user thinks in. */
export function LimitRule({ editing, field, about, ...words }: Props): ReactNode {
  const { label, units, empty } = words;
  const describe = (value: Limit): string => (value === 'none' ? empty : formatDuration(value * MINUTES_IN[units[0]]));
  return (
    <Rule editing={editing} field={field} label={label} about={about} describe={describe}>
      {({ onChange, ...control }) => (
        <LimitField
          {...control}
          {...words}
          // An offer cannot last for ever. The site objects to zero.
          onChange={(value) => onChange(field === 'offerMinutes' && value === 'none' ? 0 : value)}
        />
      )}
    </Rule>
  );
}

function LimitField({ value, onChange, invalid, label, units, empty }: Control<Limit> & Words): ReactNode {
  const sizeOf = (unit: Unit): number => MINUTES_IN[unit] / MINUTES_IN[units[0]];
  const [typed, setTyped] = useState<{ amount: number | string; unit: Unit }>(() => {
    if (value === 'none') return { amount: '', unit: units[0] === 'minutes' && units.length > 2 ? 'hours' : units[0] };
    const unit = units.findLast((each) => value > 0 && value % sizeOf(each) === 0) ?? units[0];
    return { amount: value / sizeOf(unit), unit };
  });
  function enter(next: typeof typed): void {
    setTyped(next);
    onChange(next.amount === '' ? 'none' : Math.round((Number(next.amount) || 0) * sizeOf(next.unit)));
  }
  const names = { minutes: t('minutes'), hours: t('hours'), days: t('days'), weeks: t('weeks') };
  return (
    <Group gap="xs" wrap="nowrap">
      <NumberInput
        aria-label={label}
        placeholder={empty}
        w={120}
        allowNegative={false}
        decimalScale={2}
        hideControls
        error={invalid}
        value={typed.amount}
        onChange={(amount) => enter({ ...typed, amount })}
      />
      <Select
        aria-label={t('Unit')}
        w={120}
        data={units.map((unit) => ({ value: unit, label: names[unit] }))}
        allowDeselect={false}
        value={typed.unit}
        onChange={(unit) => unit && enter({ ...typed, unit })}
      />
    </Group>
  );
}
