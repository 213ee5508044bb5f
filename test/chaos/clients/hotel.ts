import type { SessionView } from '@roomlog/contracts';
import { DEFAULT_PARTITIONS, partitioner } from '@roomlog/log';
import type { Sites } from './sites.js';

export const HOTEL = 'grand';

const QUARTER_MS = 900_000;
const FIRST_DAY = new Date().setUTCHours(24 * 7, 0, 0, 0);

function roomIn(partition: number, name: string): string {
  const partitionOf = partitioner(DEFAULT_PARTITIONS);
  for (let n = 0; ; n++) if (partitionOf(`${name}-${n}`) === partition) return `${name}-${n}`;
}

const oneInEachPartition = (name: string): string[] =>
  Array.from({ length: DEFAULT_PARTITIONS }, (_, partition) => roomIn(partition, name));

/** Only probes book these. */
export const QUIET_ROOMS = oneInEachPartition('quiet');

const ROOMS = oneInEachPartition('room');
/** They share a section, and each spans three partitions. */
const HALLS = new Map([
  [roomIn(4, 'east-hall'), ROOMS.slice(0, 2)],
  [roomIn(5, 'west-hall'), ROOMS.slice(1, 3)],
]);
export const BUSY_ROOMS = [...ROOMS, ...HALLS.keys()];

/** In quarters of an hour, from a week ahead. */
export function period(from: number, length: number): { start: string; end: string } {
  const time = (quarter: number): string => new Date(FIRST_DAY + quarter * QUARTER_MS).toISOString();
  return { start: time(from), end: time(from + length) };
}

/** Signs in, and makes the hotel. */
export async function openHotel(sites: Sites, password: string): Promise<void> {
  const [site = ''] = sites.names;
  const session = await sites.insist(site, {
    method: 'POST',
    path: '/sessions',
    body: { username: 'admin', password },
  });
  sites.token = (session.body as SessionView).token ?? '';

  const create = (path: string, id: string, fields: object = {}): Promise<unknown> =>
    sites.insist(site, { method: 'POST', path, key: id, body: { id, name: id, ...fields } });
  const room = { hotelId: HOTEL, typeId: 'meeting', capacity: 10 };
  await Promise.all([create('/hotels', HOTEL, { timeZone: 'UTC' }), create('/room-types', 'meeting')]);
  await Promise.all([...QUIET_ROOMS, ...ROOMS].map((id) => create('/rooms', id, room)));
  await Promise.all([...HALLS].map(([id, sections]) => create('/rooms', id, { ...room, sections })));
}
