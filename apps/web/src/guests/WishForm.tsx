import { Button, NativeSelect, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { GuestWish, LayoutName, PublicHotel, PublicRoom } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { formatNumber } from '../language.js';
import { layoutLabel } from '../rooms/layouts.js';
import { formatDuration } from '../time/duration.js';
import type { Day } from '../time/wall-clock.js';
import { endNear, endsAfter, likelyStartIn, useFreeTimes, type Stretch } from './free-times.js';
import { TimeFields } from './TimeFields.js';
import { Trouble } from './Trouble.js';

export interface Choice {
  hotel: PublicHotel;
  room: PublicRoom;
  date: Day;
  stretch: Stretch;
  people: number | string;
}

interface Props extends Choice {
  busy: boolean;
  error: unknown;
  onSend: (wish: GuestWish) => void;
}

const NONE: Stretch[] = [];
const NEEDED = { size: 'md', required: true, withAsterisk: false, pattern: '.*\\S.*' } as const;

/** The browser checks the fields, in the guest's own language. */
export function WishForm({ hotel, room, date, stretch, people, busy, error, onSend }: Props): ReactNode {
  const [period, setPeriod] = useState(() => {
    const start = likelyStartIn(stretch, room);
    return { start, end: endNear(start, endsAfter(start, [stretch], room)) };
  });
  const fitting = Number(people) > room.capacity && room.layouts.find(({ capacity }) => capacity >= Number(people));
  const initialLayout: LayoutName | '' = fitting ? fitting.name : '';
  const form = useForm({
    initialValues: {
      layout: initialLayout,
      attendees: String(people),
      purpose: '',
      name: '',
      email: '',
      phone: '',
    },
  });
  const layout = form.values.layout || undefined;
  const { capacity } = room.layouts.find(({ name }) => name === layout) ?? room;
  const free = useFreeTimes(hotel.id, { date, layout });
  const send = ({ attendees, phone, ...texts }: typeof form.values): void =>
    onSend({
      ...texts,
      roomId: room.id,
      start: new Date(period.start).toISOString(),
      end: new Date(period.end).toISOString(),
      layout,
      attendees: Number(attendees),
      phone: phone.trim() || undefined,
    });

  return (
    <form onSubmit={form.onSubmit(send)}>
      <Stack gap="sm">
        <TimeFields
          room={room}
          timeZone={hotel.timeZone}
          free={free.data?.get(room.id) ?? NONE}
          value={period}
          onChange={setPeriod}
        />
        <SimpleGrid cols={room.layouts.length > 0 ? 2 : 1} spacing="sm">
          <TextInput
            {...NEEDED}
            type="number"
            inputMode="numeric"
            label={t('People')}
            placeholder={t('Up to {{number}}', { number: capacity })}
            min={1}
            max={capacity}
            {...form.getInputProps('attendees')}
          />
          {room.layouts.length > 0 && (
            <NativeSelect
              size="md"
              label={t('Layout')}
              data={[
                { value: '', label: t('As it is') },
                ...room.layouts.map((each) => ({
                  value: each.name,
                  label: `${layoutLabel(each.name)} (${formatNumber(each.capacity)})`,
                })),
              ]}
              {...form.getInputProps('layout')}
            />
          )}
        </SimpleGrid>
        <TextInput
          {...NEEDED}
          label={t('Purpose')}
          placeholder={t('Such as a team workshop')}
          maxLength={500}
          {...form.getInputProps('purpose')}
        />
        <TextInput
          {...NEEDED}
          label={t('Your name')}
          autoComplete="name"
          maxLength={200}
          {...form.getInputProps('name')}
        />
        <TextInput
          {...NEEDED}
          type="email"
          label={t('Email')}
          autoComplete="email"
          maxLength={254}
          {...form.getInputProps('email')}
        />
        <TextInput
          size="md"
          type="tel"
          label={t('Phone (optional)')}
          autoComplete="tel"
          maxLength={64}
          {...form.getInputProps('phone')}
        />
        <Trouble error={error ?? free.error} />
        <Button type="submit" size="md" mt={4} loading={busy}>
          {t('Ask for this room')}
        </Button>
        <Text size="sm" c="dimmed">
          {t('We will mail you a link. We keep nothing of this until you confirm there.')}{' '}
          {Boolean(room.cancellationMinutes) &&
            t('You can cancel online until {{duration}} before the start.', {
              duration: formatDuration(room.cancellationMinutes ?? 0),
            })}
        </Text>
      </Stack>
    </form>
  );
}
