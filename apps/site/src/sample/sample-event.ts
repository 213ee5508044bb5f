import type { Personal, RequestOf } from '@roomlog/contracts';
import type { Temporal } from 'temporal-polyfill';
import { A, B, C, HALL } from './sample-hall.js';
import { hourOn } from './sample-time.js';

/** Days count from today. */
export const EVENT_PARTS = [
  { roomId: HALL, day: 8, from: 9, to: 17, title: 'Logistics forum: plenary', attendees: 180 },
  { roomId: 'berlin-elm', day: 8, from: 8, to: 18, title: "Logistics forum: speakers' room", attendees: 8 },
  { roomId: A, day: 9, from: 9, to: 13, title: 'Logistics forum: rail', attendees: 60 },
  { roomId: B, day: 9, from: 9, to: 13, title: 'Logistics forum: ports', attendees: 55 },
  { roomId: C, day: 9, from: 9, to: 13, title: 'Logistics forum: last mile', attendees: 65 },
];

/** A conference over two days: the whole ballroom, and then its sections. */
export function sampleEvent(now: Temporal.ZonedDateTime): { request: RequestOf<'BookEvent'>; personal: Personal } {
  const parts = EVENT_PARTS.map(({ roomId, day, from, to, attendees }) => ({
    roomId,
    start: hourOn(now, day, from),
    end: hourOn(now, day, to),
    attendees,
    titled: true,
  }));
  return {
    request: { type: 'BookEvent', roomId: HALL, standing: 'manager', importance: 'high', parts },
    personal: {
      title: 'Logistics forum',
      titles: EVENT_PARTS.map(({ title }) => title),
      customer: { name: 'Brightwell Freight' },
    },
  };
}
