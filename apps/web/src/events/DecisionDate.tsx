import { Checkbox, Group, Text } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { Hotel } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Details } from '../booking/details.js';
import { TimeField } from '../time/TimeField.js';
import { addDays, clockOf, dayOf, nowAt, wallTimeOf } from '../time/wall-clock.js';
import type { NewPart } from './parts.js';

interface Props {
  form: UseFormReturnType<Details>;
  /** That of the first part, on whose clock the site reads the date. */
  hotel: Hotel;
  parts: readonly NewPart[];
}

export function DecisionDate({ form, hotel, parts }: Props): ReactNode {
  const { extras, holdUntil } = form.values;
  const held = extras.includes('hold');
  const decideBy = (time: string): void => form.setValues({ holdUntil: time });

  function toggle(): void {
    const inAWeek = `${addDays(dayOf(nowAt(hotel.timeZone)), 7)}T17:00`;
    const [earliest] = [inAWeek, ...parts.map(({ start }) => wallTimeOf(start))].toSorted();
    form.setValues({ extras: held ? ['note'] : ['note', 'hold'], holdUntil: earliest });
  }

  return (
    <>
      <Checkbox label={t('Only hold it, until a decision date')} checked={held} onChange={toggle} />
      {held && (
        <div>
          <Group gap="xs" align="flex-start" maw={420}>
            <TimeField
              type="date"
              label={t('Decision date')}
              value={dayOf(holdUntil)}
              onChange={(day) => decideBy(`${day}T${clockOf(holdUntil)}`)}
            />
            <TimeField
              type="time"
              label={t('Decision time')}
              value={clockOf(holdUntil)}
              onChange={(clock) => decideBy(`${dayOf(holdUntil)}T${clock}`)}
            />
          </Group>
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
