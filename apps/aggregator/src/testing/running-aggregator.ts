import { Logger } from '@nestjs/common';
import type { Decision, Request } from '@roomlog/contracts';
import type { Decide } from '@roomlog/domain';
import { readChain, type Log } from '@roomlog/log';
import { expect } from 'vitest';
import { closedAfterTest, scratchFolder } from '../../../../libs/sqlite/src/testing/scratch.js';
import { startAggregator } from '../index.js';

const HOUR = 3_600_000;
let commands = 0;

export function aCommand(request: Request, personal?: object) {
  const id = `command-${++commands}`;
  return { v: 1, id, deadline: Date.now() + HOUR, actor: 'ann', site: 'lobby', request, personal };
}

export const aBooking = (hour: number, personal: object = { title: 'Project Heron' }) =>
  aCommand(
    { type: 'BookRoom', roomId: 'alder', start: hour * HOUR, end: (hour + 1) * HOUR, mayBackdate: true },
    personal,
  );

export const createHotel = () => aCommand({ type: 'CreateHotel', hotel: { id: 'berlin', name: 'B', timeZone: 'UTC' } });

/** An aggregator on a log of one partition, and the errors that it reports. */
export async function runAggregator(log: Log, dataFolder = scratchFolder(), decide?: Decide) {
  const errors: string[] = [];
  Logger.overrideLogger({ log() {}, warn() {}, error: (message: string) => errors.push(message) });
  const service = await startAggregator({ log, dataFolder, decide });
  return closedAfterTest({ errors, close: () => service.close() });
}

export async function decisionsIn(log: Log) {
  const decisions: Decision[] = [];
  for await (const { links } of readChain(log, 0)) decisions.push(...links.map(({ decision }) => decision));
  return decisions;
}

/** Produces the commands together, and waits for their decisions. */
export async function submit(log: Log, ...sent: { id: string }[]) {
  const records = sent.map((command) => ({ key: 'alder', value: JSON.stringify(command) }));
  const decided = async () =>
    (await decisionsIn(log)).filter(({ command }) => sent.some(({ id }) => id === command?.id));
  const before = (await decided()).length;
  await log.append('commands', 0, records);
  await expect.poll(decided).toHaveLength(before + sent.length);
  return (await decided()).slice(before);
}

export async function settlements(log: Log, count: number) {
  await expect.poll(async () => (await decisionsIn(log)).filter(({ settles }) => settles)).toHaveLength(count);
}

/** Makes the room Alder. */
export async function furnish(log: Log) {
  await submit(log, createHotel(), aCommand({ type: 'CreateRoomType', roomType: { id: 'board', name: 'Board' } }));
  await settlements(log, 1);
  const room = { id: 'alder', hotelId: 'berlin', name: 'Alder', typeId: 'board', capacity: 10 };
  await submit(log, aCommand({ type: 'CreateRoom', room }));
  await settlements(log, 2);
}

export const statusesOf = (decisions: Decision[]) => decisions.map(({ outcome }) => outcome.status);
