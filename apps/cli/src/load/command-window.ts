import { COMMAND_FORMAT, type CommandRecord } from '@roomlog/contracts';
import { APPEND_LIMIT, type LogClient, type NewRecord, partitioner } from '@roomlog/log';
import { Dispatcher } from './dispatcher.js';
import type { Load } from './generator.js';
import type { Gist } from './gists.js';
import { ANSWER_TIMEOUT_MS } from './site-client.js';
import { DETAILS, type Stay } from './workload.js';

export interface Sender {
  /** The id of the signed-in user. */
  readonly actor: string;
  /** Starts each command's id. No other producer may share it. */
  readonly idPrefix: string;
}

interface InFlight {
  readonly stay: Stay;
  readonly due: number;
  readonly sentAt: number;
}

const SWEEP_MS = 100;

/** Ids that ascend are cheaper for a replica's index than random ones, so every serial has the same number of digits. */
const FIRST_SERIAL = 100_000_000;

/** The commands that one producer has in flight. It shares the machine with what it measures, so it must be cheap. */
export class CommandWindow implements Disposable {
  /** By serial, oldest first. */
  readonly #inFlight = new Map<number, InFlight>();
  readonly #dispatcher: Dispatcher;
  readonly #partitionOf: (roomId: string) => number;
  readonly #rooms = new Map<string, { partition: number; request: string }>();
  readonly #sweep = setInterval(() => this.#giveUpOnOld(), SWEEP_MS);
  #serial = FIRST_SERIAL;
  #refill: NodeJS.Immediate | undefined;

  constructor(
    private readonly log: LogClient,
    private readonly load: Load,
    private readonly sender: Sender,
  ) {
    this.#partitionOf = partitioner(log.partitions);
    this.#dispatcher = new Dispatcher(load, (dues) => this.#send(dues));
  }

  /** Starts sending, and resolves once the load is over and nothing is in flight. */
  open(): Promise<void> {
    return this.#dispatcher.run();
  }

  [Symbol.dispose](): void {
    clearInterval(this.#sweep);
    clearImmediate(this.#refill);
    this.#dispatcher[Symbol.dispose]();
  }

  take(gists: readonly Gist[]): void {
    const { tally } = this.load;
    const now = performance.now();
    for (const { serial, bookingId, kind } of gists) {
      const sent = this.#inFlight.get(serial);
      if (!sent) continue;
      this.#inFlight.delete(serial);
      if (bookingId) tally.booked(bookingId, sent.stay, now - sent.due);
      else if (kind === 'room-taken') tally.clashed(now - sent.due);
      else {
        this.#dispatcher.failed(kind);
        continue;
      }
      this.#dispatcher.decided();
    }
    // After the other partitions of the same fetch, so that they share an append.
    this.#refill ??= setImmediate(() => {
      this.#refill = undefined;
      this.#dispatcher.fill();
    });
  }

  #giveUpOnOld(): void {
    const tooOld = performance.now() - ANSWER_TIMEOUT_MS;
    for (const [serial, { sentAt }] of this.#inFlight) {
      if (sentAt > tooOld) break;
      this.#inFlight.delete(serial);
      this.#dispatcher.failed('undecided');
    }
  }

  #send(dues: readonly number[]): void {
    const { actor, idPrefix } = this.sender;
    const sentAt = performance.now();
    const deadline = Date.now() + ANSWER_TIMEOUT_MS;
    const alike: Partial<CommandRecord> = { deadline, v: COMMAND_FORMAT, actor, site: 'load', personal: DETAILS };
    const opening = `${JSON.stringify(alike).slice(0, -1)},"id":"${idPrefix}`;
    const batches: NewRecord[][] = [];
    for (const due of dues) {
      const [stay, serial] = [this.load.nextStay(), this.#serial++];
      const { partition, request } = this.#room(stay.roomId);
      this.#inFlight.set(serial, { stay, due, sentAt });
      const value = `${opening}${serial}${request}${timesOf(stay)}`;
      (batches[partition] ??= []).push({ key: stay.roomId, value });
    }
    batches.forEach((records, partition) => this.#append(partition, records));
  }

  #room(id: string): { partition: number; request: string } {
    let room = this.#rooms.get(id);
    if (!room) {
      const request = `","request":{"type":"BookRoom","roomId":"${id}","mayBackdate":true,`;
      this.#rooms.set(id, (room = { partition: this.#partitionOf(id), request }));
    }
    return room;
  }

  #append(partition: number, records: NewRecord[]): void {
    while (records.length > 0) {
      // An append that fails may still be stored, so its commands stay in flight until they are decided or too old.
      this.log
        .append('commands', partition, records.splice(0, APPEND_LIMIT.records))
        .catch(() => this.load.tally.other('failed append'));
    }
  }
}

/** Stays are whole seconds, and those are small integers, which V8 prints several times faster than milliseconds. */
function timesOf({ start, end }: Stay): string {
  return `"start":${(start / 1000) | 0}000,"end":${(end / 1000) | 0}000}}`;
}
