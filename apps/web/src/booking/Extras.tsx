import { Button, Group, Stack } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { BookingView, Hotel, RoomView } from '@roomlog/contracts';
import { IconCheck, IconPlus } from '@tabler/icons-react';
import { t } from 'i18next';
import { useRef, type ReactNode } from 'react';
import { usualRepeat } from '../series/repeat.js';
import { useUser } from '../session/session.js';
import { addDays, addMinutes, dayOf, nowAt, type WallTime } from '../time/wall-clock.js';
import type { Details, Extra } from './details.js';
import { ExtraFields } from './ExtraFields.js';
import { reveal } from './reveal.js';
import { layoutsOf } from './seating.js';

interface Props {
  form: UseFormReturnType<Details>;
  room: RoomView | undefined;
  hotel: Hotel;
  booking: BookingView | undefined;
}

/** In a week, or else on the eve of the meeting, or else as late as it may be. */
function usualDecision({ start, end }: Details, now: WallTime, minutesBefore: number): WallTime {
  const latest = addMinutes(start, -minutesBefore);
  const evenings = [addDays(dayOf(now), 7), addDays(dayOf(start), -1)].map((day) => `${day}T17:00`);
  return [...evenings, latest].find((time) => now < time && time <= latest) ?? end;
}

/** All that a plain booking does without, each part behind a button. */
export function Extras({ form, room, hotel, booking }: Props): ReactNode {
  const { values } = form;
  const fields = useRef<HTMLDivElement>(null);
  const staff = useUser().may('serve', hotel.id);
  // A member must decide while the booking could still be cancelled.
  const deadline = room?.policy?.cancellationMinutes ?? hotel.policy?.cancellationMinutes;
  const minutesBefore = !staff && typeof deadline === 'number' ? deadline : 0;
  const offered: [Extra, string | false][] = [
    ['repeat', !booking && room !== undefined && t('Repeat')],
    ['seating', !room || layoutsOf(room).length > 0 ? t('Layout and people') : t('People')],
    ['equipment', Boolean(hotel.equipment?.length || booking?.equipment) && t('Equipment')],
    ['note', t('Note')],
    ['catering', t('Catering')],
    ['hold', !booking && t('Tentative')],
    ['colleague', staff && t('For a colleague')],
    ['paid', staff && t('Paid function')],
    ['importance', staff && t('Importance')],
  ];
  // A hold is ended by confirming it, not here, and an offer's deadline is not its taker's to move.
  const mayEdit = (extra: Extra): boolean =>
    extra === 'hold' ? staff || !booking?.offered : offered.some(([one, label]) => one === extra && label);

  function toggle(extra: Extra): void {
    const { extras } = values;
    if (extras.includes(extra)) return form.setValues({ extras: extras.filter((other) => other !== extra) });
    form.setValues({
      extras: [...extras, extra],
      ...(extra === 'hold' && { holdUntil: usualDecision(values, nowAt(hotel.timeZone), minutesBefore) }),
      ...(extra === 'repeat' && { repeat: usualRepeat(dayOf(values.start)) }),
    });
    if (extra !== 'repeat') requestAnimationFrame(() => reveal(fields.current));
  }

  return (
    <Stack ref={fields} gap="sm">
      <Group role="group" aria-label={t('More options')} gap={6}>
        {offered.map(([extra, label]) => {
          const on = values.extras.includes(extra);
          return (
            label && (
              <Button
                key={extra}
                variant={on ? 'light' : 'default'}
                size="xs"
                radius="xl"
                fw={500}
                px={10}
                styles={{ section: { marginInlineEnd: 4 } }}
                aria-pressed={on}
                leftSection={on ? <IconCheck size={14} /> : <IconPlus size={14} />}
                onClick={() => toggle(extra)}
              >
                {label}
              </Button>
            )
          );
        })}
      </Group>
      <ExtraFields
        form={form}
        room={room}
        hotelId={hotel.id}
        bookingId={booking?.id}
        shown={values.extras.filter(mayEdit)}
      />
    </Stack>
  );
}
