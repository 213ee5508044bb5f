import { NativeSelect, SimpleGrid } from '@mantine/core';
import type { Period, PublicRoom } from '@roomlog/contracts';
import { t } from 'i18next';
import { useMemo, type ReactNode } from 'react';
import { formatClock, nowAt } from '../time/wall-clock.js';
import { endNear, endsAfter, startsWithin, type Stretch } from './free-times.js';

interface Props {
  room: PublicRoom;
  timeZone: string;
  free: readonly Stretch[];
  value: Period;
  onChange: (period: Period) => void;
}

/** Only what is free can be chosen. A choice that no longer is goes blank, rather than turn into another. */
export function TimeFields({ room, timeZone, free, value: { start, end }, onChange }: Props): ReactNode {
  const [starts, ends] = useMemo(
    () =>
      [startsWithin(free, room), endsAfter(start, free, room)].map((instants) =>
        instants.map((instant) => ({ value: String(instant), label: formatClock(nowAt(timeZone, instant)) })),
      ),
    [free, room, start, timeZone],
  );
  const choice = (options: typeof starts = [], instant: number): { data: typeof options; value: string } =>
    options.some(({ value }) => value === String(instant))
      ? { data: options, value: String(instant) }
      : { data: [{ value: '', label: t('Choose') }, ...options], value: '' };
  const startAt = (next: number): void =>
    onChange({ start: next, end: endNear(next, endsAfter(next, free, room), end - start) });
  return (
    <SimpleGrid cols={2} spacing="sm">
      <NativeSelect
        size="md"
        label={t('From')}
        required
        withAsterisk={false}
        {...choice(starts, start)}
        onChange={({ target }) => startAt(Number(target.value))}
      />
      <NativeSelect
        size="md"
        label={t('Until')}
        required
        withAsterisk={false}
        {...choice(ends, end)}
        onChange={({ target }) => onChange({ start, end: Number(target.value) })}
      />
    </SimpleGrid>
  );
}
