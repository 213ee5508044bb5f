import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import { startAggregator } from '@roomlog/aggregator';
import { COMMAND_FORMAT, type CommandRecord } from '@roomlog/contracts';
import {
  APPEND_LIMIT,
  chainTip,
  followChain,
  openEmbeddedLog,
  partitioner,
  type Log,
  type NewRecord,
} from '@roomlog/log';
import { DETAILS, HOUR } from '../../apps/cli/src/load/workload.js';
import { ROOM_TYPE, ROOMS, TIME_ZONE } from '../workload.js';
import { openDesk, type Desk } from './desk.js';

export const LARGE_HOTEL = 'large';

/** When each room's bookings start: about as many a day as in the sample chain's busiest rooms. */
const HOURS = [9, 11, 14, 16];

/** Starts a Roomlog whose one hotel has all the rooms, and at least that many bookings around a day. */
export async function openLargeHotel(folder: string, bookings: number, day: string): Promise<Desk> {
  const rounds = Math.ceil(bookings / ROOMS.length);
  const firstDay = Date.parse(`${day}T00:00+08:00`) - Math.floor(rounds / HOURS.length / 2) * 24 * HOUR;
  const starts = Array.from(
    { length: rounds },
    (_, round) => firstDay + (Math.floor(round / HOURS.length) * 24 + (HOURS[round % HOURS.length] ?? 0)) * HOUR,
  );
  await appendBookings(folder, await createRooms(folder), starts);
  return openDesk(folder);
}

/** Gives the admin's id. */
async function createRooms(folder: string): Promise<string> {
  await using desk = await openDesk(folder);
  await desk.site.call('POST', '/room-types', { id: ROOM_TYPE, name: 'Meeting room' });
  await desk.site.call('POST', '/hotels', { id: LARGE_HOTEL, name: 'Large hotel', timeZone: TIME_ZONE });
  await Promise.all(ROOMS.map((room) => desk.site.call('POST', '/rooms', { ...room, hotelId: LARGE_HOTEL })));
  return desk.adminId;
}

/** Decides them here, with no site running, which is far quicker than HTTP. */
async function appendBookings(folder: string, actor: string, starts: number[]): Promise<void> {
  Logger.overrideLogger(['error']);
  const log = await openEmbeddedLog({ file: join(folder, 'log.sqlite') });
  try {
    const aggregator = await startAggregator({ log, dataFolder: folder });
    const partitions = Array.from({ length: log.partitions }, (_, partition) => partition);
    await Promise.all(partitions.map((each) => fill(log, each, actor, starts))).finally(() => aggregator.close());
  } finally {
    await log.close();
  }
}

/** Books a partition's rooms at each of the times, sending a batch whenever the last has been accepted. */
async function fill(log: Log, partition: number, actor: string, starts: number[]): Promise<void> {
  const partitionOf = partitioner(log.partitions);
  const rooms = ROOMS.filter(({ id }) => partitionOf(id) === partition);
  const total = rooms.length * starts.length;
  let sent = 0;
  let accepted = 0;

  function nextCommand(): NewRecord {
    const roomId = rooms[sent % rooms.length]?.id ?? '';
    const start = starts[Math.floor(sent / rooms.length)] ?? 0;
    const command: CommandRecord = {
      v: COMMAND_FORMAT,
      id: `bench-${partition}-${String(sent++).padStart(8, '0')}`,
      deadline: Date.now() + 60_000,
      actor,
      site: 'bench',
      request: { type: 'BookRoom', roomId, start, end: start + 1.5 * HOUR, mayBackdate: true },
      personal: DETAILS,
    };
    return { key: roomId, value: JSON.stringify(command) };
  }
  const sendBatch = (): Promise<number> =>
    log.append(
      'commands',
      partition,
      Array.from({ length: Math.min(total - sent, APPEND_LIMIT.records) }, nextCommand),
    );

  const tip = await chainTip(log, partition);
  await sendBatch();
  for await (const { links } of followChain(log, partition, new AbortController().signal, tip)) {
    for (const { command, outcome } of links.map(({ decision }) => decision)) {
      if (command?.site !== 'bench') continue;
      if (outcome.status !== 'accepted') throw new Error(`a booking was not accepted: ${JSON.stringify(outcome)}`);
      accepted += 1;
    }
    if (accepted === total) return;
    if (accepted === sent) await sendBatch();
  }
}
