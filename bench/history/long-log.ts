import { cp } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BookingView, Decision, Request, UnreadView } from '@roomlog/contracts';
import { eventsOf, isBookingEvent, MINUTE } from '@roomlog/domain';
import { partitioner, type Log } from '@roomlog/log';
import { SiteError, type SiteClient } from '../../apps/cli/src/load/site-client.js';
import { DETAILS, HOUR } from '../../apps/cli/src/load/workload.js';
import { createRooms, ROOMLOG, runNode } from '../roomlog-server.js';
import { openDesk } from '../timeline/desk.js';
import { MEASURED_YEAR, ROOMS } from '../workload.js';
import type { Orders } from './decide-here.js';
import type { Made } from './weigh.js';

/** A log grows with every booking or hold, or with changes and refusals to the same few. */
export type Growth = 'bookings' | 'holds' | 'changes';

const FIXED_IN_A_ROOM = 10;
export const FIXED_BOOKINGS = FIXED_IN_A_ROOM * ROOMS.length;

/** The hours of a year, or nearly: with a prime, a stride visits each of them once, out of order. */
const SLOTS = 8753;
const STRIDE = 5407;

/** A data folder with the benchmark's rooms. */
export interface Start {
  readonly folder: string;
  readonly actor: string;
  /** It was booked and changed once, at the very start of the log. */
  readonly bookingId: string;
}

export async function furnish(folder: string): Promise<Start> {
  await using desk = await openDesk(folder, '--backups', '0');
  await createRooms(desk.site);
  const [start, end] = ['09:00', '10:00'].map((time) => `${MEASURED_YEAR - 1}-05-06T${time}`);
  const booking = { roomId: ROOMS[0]?.id, start, end, ...DETAILS };
  const { id } = (await desk.site.call('POST', '/bookings', booking)) as BookingView;
  await desk.site.call('PATCH', `/bookings/${id}`, { title: 'Changed' });
  return { folder, actor: desk.adminId, bookingId: id };
}

/** These logs were made without a site, so the first has all of them to sort, which no real log would leave it. */
export async function untilSorted(site: SiteClient, { bookingId: id }: Start): Promise<void> {
  await site.call('POST', '/subscriptions', { topic: { kind: 'booking', id } });
  await site.call('PATCH', `/bookings/${id}`, { title: 'Changed again' });
  const deadline = Date.now() + 60 * MINUTE;
  while (((await site.call('GET', '/inbox/unread')) as UnreadView).count === 0) {
    if (Date.now() > deadline) throw new Error('the log was not sorted');
    await sleep(100);
  }
}

async function untilIndexed(site: SiteClient, path: string, signal: AbortSignal): Promise<void> {
  try {
    await site.call('GET', path);
  } catch (error) {
    if (!(error instanceof SiteError) || error.code !== 'site-behind') throw error;
    signal.throwIfAborted();
    await untilIndexed(site, path, signal);
  }
}

/** And does what a site does as the bookings come in, which would otherwise go on behind the measurements. */
export async function makeReplica(start: Start, signal: AbortSignal): Promise<void> {
  await runNode([ROOMLOG, 'rebuild', '--data', start.folder], signal);
  await using desk = await openDesk(start.folder, '--backups', '0');
  await untilSorted(desk.site, start);
  for (const path of ['/customers?q=nobody', '/audit?limit=1']) await untilIndexed(desk.site, path, signal);
}

export function roomsIn(log: Log, partition: number): string[] {
  const partitionOf = partitioner(log.partitions);
  return ROOMS.map(({ id }) => id).filter((id) => partitionOf(id) === partition);
}

export function ordersFor(rooms: readonly string[], rounds: number, growth: Growth): Orders {
  const booked: string[] = [];
  let sent = 0;
  return {
    count: rooms.length * rounds,
    next() {
      const [place, round] = [sent % rooms.length, Math.floor(sent++ / rooms.length)];
      const roomId = rooms[place] ?? '';
      const isNew = growth !== 'changes' || round < FIXED_IN_A_ROOM;
      const nth = isNew ? round : round % FIXED_IN_A_ROOM;
      const bookingId = booked[nth * rooms.length + place];
      if (!isNew && round % 2 === 0 && bookingId) {
        const request: Request = { type: 'ChangeBooking', roomId, bookingId, replaces: ['title'] };
        return { key: roomId, request, personal: { title: `Version ${round}` } };
      }
      const start = Date.UTC(MEASURED_YEAR, 0) + ((nth * STRIDE + place * 31) % SLOTS) * HOUR;
      const held = growth === 'holds' && ({ holdUntil: start - HOUR, standing: 'manager' } as const);
      const request: Request = { type: 'BookRoom', roomId, start, end: start + HOUR, ...held };
      return { key: roomId, request, personal: DETAILS };
    },
    saw(decision: Decision) {
      const { outcome } = decision;
      if (outcome.status === 'refused' && (growth !== 'changes' || outcome.refusal.reason !== 'room-taken'))
        throw new Error(`a request was refused: ${JSON.stringify(outcome.refusal)}`);
      if (growth === 'changes' && booked.length < FIXED_IN_A_ROOM * rooms.length)
        for (const { booking } of eventsOf(decision).filter(isBookingEvent)) booked.push(booking.id);
    },
  };
}

/** In a process of its own, which has nothing else on its heap. */
export async function makeBy(entry: string, order: unknown[], signal: AbortSignal): Promise<Made> {
  return JSON.parse(await runNode(['--expose-gc', '--import', 'tsx', entry, JSON.stringify(order)], signal)) as Made;
}

/** Copies the folder, and adds that many decisions. */
export async function lengthen(
  start: Start,
  folder: string,
  [decisions, growth]: [number, Growth],
  signal: AbortSignal,
): Promise<Made> {
  await cp(start.folder, folder, { recursive: true });
  return makeBy('bench/history/lengthen-process.ts', [{ ...start, folder }, decisions, growth], signal);
}
