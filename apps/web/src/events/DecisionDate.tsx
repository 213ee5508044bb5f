import { Checkbox, Text } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { Hotel } from '@roomlog/contracts';
import { t } from 'i18next';
import { useEffect, type ReactNode } from 'react';
import { DecisionFields } from '../booking/DecisionFields.js';
import type { Details } from '../booking/details.js';
import { addDays, dayOf, nowAt, wallTimeOf } from '../time/wall-clock.js';
import type { NewPart } from './parts.js';

interface Props {
  form: UseFormReturnType<Details>;
  /** That of the first part, on whose clock the site reads the date. */
  hotel: Hotel;
  parts: readonly NewPart[];
}

export function DecisionDate({ form, hotel, parts }: Props): ReactNode {
  const held = form.values.extras.includes('hold');
  const inAWeek = `${addDays(dayOf(nowAt(hotel.timeZone)), 7)}T17:00`;
  const [usual] = [inAWeek, ...parts.map(({ start }) => wallTimeOf(start))].toSorted();
  // The box comes before the parts, so the date follows them until the user sets it.
  const usualDate = form.isTouched('holdUntil') ? {} : { holdUntil: usual };
  useEffect(() => {
    if (held) form.setValues(usualDate);
  }, [usual]);

  const toggle = (): void =>
    form.setValues({ extras: held ? ['note', 'catering'] : ['note', 'catering', 'hold'], ...usualDate });

  return (
    <>
      <Checkbox label={t('Only hold it, until a decision date')} checked={held} onChange={toggle} />
      {held && (
        <div>
          <DecisionFields form={form} />
          <Text size="xs" c="dimmed" mt={4}>
            {t('By the clock at {{hotel}}. Unless it is confirmed by then, all of its rooms are released.', {
              hotel: hotel.name,
            })}
          </Text>
        </div>
      )}
    </>
  );
}
