import { pipeline } from 'node:stream/promises';
import type { Instant } from '@roomlog/contracts';
import { readChain, type Link, type Log } from '@roomlog/log';
import { roomsIn } from './decision-rooms.js';
import { HEADING, rowOf } from './decision-table.js';

export interface ReplayOptions {
  readonly room?: string;
  readonly until?: Instant;
  readonly json?: boolean;
}

const CHUNK = 64 * 1024;

export async function replay(log: Log, { room, until = Infinity, json }: ReplayOptions): Promise<void> {
  const wanted = ({ decision }: Link): boolean => decision.at <= until && (!room || roomsIn(decision).includes(room));
  async function* lines(): AsyncIterable<string> {
    let chunk = json ? '' : `${HEADING}\n`;
    try {
      for await (const [partition, { decision, text }] of oldestFirst(log, wanted)) {
        chunk += json ? `{"partition":${partition},${text.slice(1)}\n` : `${rowOf(partition, decision, room)}\n`;
        if (chunk.length < CHUNK) continue;
        yield chunk;
        chunk = '';
      }
    } finally {
      // What comes before a damaged record is still shown.
      yield chunk;
    }
  }
  await pipeline(lines, process.stdout, { end: false });
}

/** Merges the partitions by broker time, keeping each one's own order, and a message after the decision that sent it. */
async function* oldestFirst(log: Log, wanted: (link: Link) => boolean): AsyncIterable<[partition: number, Link]> {
  async function* linksOf(partition: number): AsyncGenerator<Link, undefined> {
    for await (const { links } of readChain(log, partition)) yield* links.filter(wanted);
  }
  const readers = Array.from({ length: log.partitions }, (_, partition) => linksOf(partition));
  const heads = await Promise.all(readers.map(async (reader) => (await reader.next()).value));
  const comesTooSoon = ({ decision: { message } }: Link): boolean =>
    message !== undefined && (heads[message.from.partition]?.decision.n ?? Infinity) <= message.from.decision;
  for (;;) {
    const ready = heads.map((head) => (head && comesTooSoon(head) ? undefined : head));
    // Any producer can name a sender, so all may seem to wait for each other.
    const times = (ready.some(Boolean) ? ready : heads).map((head) => head?.decision.at ?? Infinity);
    const partition = times.indexOf(Math.min(...times));
    const head = heads[partition];
    if (!head) return;
    yield [partition, head];
    heads[partition] = (await readers[partition]?.next())?.value;
  }
}
