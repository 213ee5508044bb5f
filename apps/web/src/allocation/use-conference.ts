import { randomId } from '@mantine/hooks';
import type { Conference, Hotel, RoomView } from '@roomlog/contracts';
import { useState } from 'react';
import { tomorrowAt } from '../events/parts.js';
import type { WallPeriod } from '../time/PeriodFields.js';
import { amenitiesOf, asAsked, type Keyed, type Session } from './sessions.js';

export interface Programme {
  /** None stands for all. */
  roomIds: string[];
  sessions: Keyed<Session>[];
  slots: Keyed<WallPeriod>[];
}

export interface Drafting extends Programme {
  change: (changes: Partial<Programme>) => void;
  /** The first slot, which is also where a fixed time starts from. */
  usualPeriod: WallPeriod;
  needsSlots: boolean;
  conference: () => Conference;
}

/** The sessions and slots stay when another hotel is chosen. */
export function useConference(hotel: Hotel, rooms: readonly RoomView[], onChange: () => void): Drafting {
  const morning = { start: tomorrowAt(hotel, '09:00'), end: tomorrowAt(hotel, '10:00') };
  const [programme, setProgramme] = useState<Programme>({
    roomIds: [],
    sessions: [],
    slots: [{ ...morning, key: randomId() }],
  });
  const { sessions } = programme;
  const roomIds = programme.roomIds.filter((roomId) => rooms.some(({ id }) => id === roomId));
  const slots = programme.slots.map(({ start, end }) => ({ start, end }));
  const needsSlots = sessions.some(({ period }) => !period);

  function conference(): Conference {
    const amenities = amenitiesOf(rooms);
    return {
      hotelId: hotel.id,
      roomIds: roomIds.length > 0 ? roomIds : undefined,
      slots: needsSlots ? slots : undefined,
      sessions: sessions.map((session) => asAsked(session, hotel, amenities)),
    };
  }

  function change(changes: Partial<Programme>): void {
    setProgramme((old) => ({ ...old, ...changes }));
    onChange();
  }

  return { ...programme, roomIds, change, usualPeriod: slots[0] ?? morning, needsSlots, conference };
}
