import { NativeSelect, NumberInput } from '@mantine/core';
import type { LayoutName } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import classes from './events.module.css';
import type { Part } from './parts.js';

export type Seating = Pick<Part, 'layout' | 'attendees'>;

interface Props {
  value: Seating;
  layouts: readonly { value: LayoutName; label: string }[];
  onChange: (changes: Partial<Seating>) => void;
}

export function SeatingFields({ value, layouts, onChange }: Props): ReactNode {
  return (
    <div className={classes.seating}>
      <NativeSelect
        label={t('Layout')}
        disabled={layouts.length === 0}
        data={[{ value: '', label: t('As the room stands') }, ...layouts]}
        value={value.layout}
        onChange={({ target }) => onChange({ layout: target.value as Seating['layout'] })}
      />
      <NumberInput
        label={t('People')}
        min={1}
        max={100_000}
        allowDecimal={false}
        allowNegative={false}
        hideControls
        value={value.attendees}
        onChange={(attendees) => onChange({ attendees })}
      />
    </div>
  );
}
