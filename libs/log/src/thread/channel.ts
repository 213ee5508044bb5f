import type { MessagePort } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { Bounds, Topic } from '../log.js';
import type { PackedBatch } from './packed-batch.js';

export interface ReadRequest {
  readonly id: number;
  readonly topic: Topic;
  readonly partition: number;
  readonly from: number;
}

/** What the thread that holds a log does for another. */
export interface LogService {
  partitions(): number;
  disk(): SharedArrayBuffer | undefined;
  append(topic: Topic, partition: number, keys: string[], values: string[]): Promise<number>;
  bounds(topic: Topic): Promise<Bounds[]>;
  ping(): Promise<boolean>;
  /** The first call with an id starts its read. An error's class does not cross threads, hence `endsAt`. */
  next(read: ReadRequest): Promise<PackedBatch | { endsAt: number } | undefined>;
  stop(id: number): void;
}

/** Calls across a port. All that are made at one moment share a message, as each message wakes the other thread. */
export function connect<Remote extends object>(port: MessagePort, local: object): BirpcReturn<Remote, object> {
  let outgoing: unknown[] = [];
  const flush = (): void => {
    port.postMessage(outgoing);
    outgoing = [];
  };
  return createBirpc<Remote, object>(local, {
    timeout: -1,
    post: (message) => outgoing.push(message) === 1 && process.nextTick(flush),
    on: (receive) => port.on('message', (messages: unknown[]) => messages.forEach((message) => receive(message))),
  });
}
