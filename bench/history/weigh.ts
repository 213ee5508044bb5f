import { setImmediate as nextTurn } from 'node:timers/promises';
import { MINUTE } from '@roomlog/domain';
import type { Log } from '@roomlog/log';
import { send, withAggregator, type Orders } from './decide-here.js';
import { roomsIn, type Start } from './long-log.js';
import { raceTheClock } from './racing-clock.js';

/** By then a command's id is forgotten. */
const QUIET_MINUTES = 10;

async function bytesInUse(): Promise<number> {
  if (!globalThis.gc) throw new Error('this needs --expose-gc');
  // Buffers are freed a turn after their collection.
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await nextTurn();
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export interface Made {
  readonly decisions: number;
  /** What the aggregator that decided them has grown by, while it is still running. */
  readonly bytes: number;
}

/** Has an aggregator in this process decide each partition's orders. */
export function decideAndWeigh({ folder, actor }: Start, ordersFor: (rooms: string[]) => Orders): Promise<Made> {
  const skip = raceTheClock();
  const sendAll = (log: Log, orders: typeof ordersFor): Promise<unknown> =>
    Promise.all(
      Array.from({ length: log.partitions }, (_, each) => send(log, each, actor, orders(roomsIn(log, each)))),
    );
  const tick = ([roomId = '']: string[]): Orders => ({
    count: 1,
    next: () => ({ key: roomId, request: { type: 'Tick', roomId } }),
    saw() {},
  });
  async function weigh(log: Log): Promise<number> {
    for (let minute = 0; minute < QUIET_MINUTES; minute++) {
      skip(MINUTE);
      await sendAll(log, tick);
    }
    return bytesInUse();
  }
  return withAggregator(folder, async (log) => {
    const before = await weigh(log);
    await sendAll(log, ordersFor);
    const bytes = (await weigh(log)) - before;
    return { bytes, decisions: (await log.bounds('events')).reduce((sum, { end }) => sum + end, 0) };
  });
}
