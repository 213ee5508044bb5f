import type { Survey } from '../booking/ledger.js';
import type { Layout } from '../partition/layout.js';
import type { Rooms } from '../rooms/rooms.js';

// What can be reserved is a room, or one partition's share of a survey.

export function surveyKeys({ hotelId, member, desks }: Survey, { partitions }: Layout): string[] {
  const subject = member === undefined ? 'equipment' : `${desks ? 'desks' : 'member'}/${member}`;
  return Array.from({ length: partitions }, (_, partition) => `${hotelId}/${subject}/${partition}`);
}

export function surveyIn(key: string): Survey | undefined {
  const [hotelId = '', subject, member] = key.split('/');
  if (subject === 'desks') return { hotelId, member, desks: true };
  return subject === undefined ? undefined : { hotelId, member: subject === 'member' ? member : undefined };
}

export function partitionOfKey(key: string, layout: Layout): number {
  const slash = key.lastIndexOf('/');
  return slash < 0 ? layout.partitionOf(key) : Number(key.slice(slash + 1));
}

/**
 * Every coordinator waits for keys in this one order, so no two can wait for each other. Halls go first, so that rivals for a
 * hall queue in its own partition, and the losers trouble no other.
 */
export function keyOrder({ halls }: Rooms): (a: string, b: string) => number {
  const rankOf = (key: string): number => (halls.has(key) ? 0 : key.includes('/') ? 2 : 1);
  return (a, b) => rankOf(a) - rankOf(b) || Number(a > b) - Number(a < b);
}
