import { Group } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { TimeField } from '../time/TimeField.js';
import { clockOf, dayOf } from '../time/wall-clock.js';
import type { Details } from './details.js';

/** When a hold runs out. */
export function DecisionFields({ form }: { form: UseFormReturnType<Details> }): ReactNode {
  const [day, clock] = [dayOf(form.values.holdUntil), clockOf(form.values.holdUntil)];
  const holdUntil = (time: string): void => form.setFieldValue('holdUntil', time);
  return (
    <Group gap="xs" align="flex-start" maw={560}>
      <TimeField type="date" label={t('Decision date')} value={day} onChange={(to) => holdUntil(`${to}T${clock}`)} />
      <TimeField type="time" label={t('Decision time')} value={clock} onChange={(to) => holdUntil(`${day}T${to}`)} />
    </Group>
  );
}
