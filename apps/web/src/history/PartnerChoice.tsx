import { Select, Text } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { useRoomNames } from '../rooms/room-names.js';
import { useUser } from '../session/session.js';
import { Loaded } from '../shell/states.js';
import { dayOf, formatPeriodOn } from '../time/wall-clock.js';
import { titleOf } from './labels.js';
import { isSwappable, mayChange } from './next-steps.js';

interface Props {
  booking: BookingView;
  value: BookingView | undefined;
  onChange: (partner: BookingView) => void;
}

/** Offers the meetings at the same time. A room that is free then needs no swap. */
export function PartnerChoice({ booking, value, onChange }: Props): ReactNode {
  const { hotelId, roomId, start, end } = booking;
  const user = useUser();
  const roomName = useRoomNames(hotelId);
  const query = useQuery({
    ...readAll('GET /bookings', { query: { hotelId, from: start, to: end } }),
    select: (all) => all.filter((other) => other.roomId !== roomId && isSwappable(other) && mayChange(user, other)),
  });
  const labelOf = (other: BookingView): string =>
    [roomName(other.roomId), titleOf(other), formatPeriodOn(dayOf(start), other)].join(' · ');
  return (
    <Loaded query={query}>
      {(others) =>
        others.length === 0 ? (
          <Text size="sm">{t('No other room has a meeting at this time. To move to a free room, choose Change.')}</Text>
        ) : (
          <Select
            label={t('Swap with')}
            placeholder={t('A meeting at the same time')}
            data={others.map((other) => ({ value: other.id, label: labelOf(other) }))}
            searchable={others.length > 12}
            limit={100}
            allowDeselect={false}
            value={value?.id ?? null}
            onChange={(chosen) => {
              const partner = others.find(({ id }) => id === chosen);
              if (partner) onChange(partner);
            }}
          />
        )
      }
    </Loaded>
  );
}
