import { COMMAND_FORMAT, type CommandRecord, type Decision } from '@roomlog/contracts';
import { APPEND_LIMIT, type Log, type NewRecord, partitioner } from '@roomlog/log';
import { BACK_OFF_MS, type Load } from './generator.js';
import { ANSWER_TIMEOUT_MS } from './site-client.js';
import { DETAILS, type Stay } from './workload.js';

export interface Sender {
  /** The id of the signed-in user. */
  readonly actor: string;
  /** Starts each command's id. No other load may share it. */
  readonly runId: string;
}

interface InFlight {
  readonly stay: Stay;
  readonly sentAt: number;
}

/** Keeps `callers` commands in flight, and replaces the decided ones in batches. */
export class CommandWindow {
  /** By command id, oldest first. */
  readonly #inFlight = new Map<string, InFlight>();
  readonly #partitionOf: (roomId: string) => number;
  /** The end of every command's JSON. The generator shares the machine with what it measures, so it must be cheap. */
  readonly #alike: string;
  #sent = 0;
  #refill: NodeJS.Immediate | undefined;
  #sweep: NodeJS.Timeout | undefined;
  #drained = (): void => {};

  constructor(
    private readonly log: Log,
    private readonly load: Load,
    private readonly sender: Sender,
  ) {
    this.#partitionOf = partitioner(log.partitions);
    const alike: Partial<CommandRecord> = { v: COMMAND_FORMAT, actor: sender.actor, site: 'load', personal: DETAILS };
    this.#alike = JSON.stringify(alike).slice(1);
  }

  /** Starts sending, and resolves once the load has stopped and nothing is in flight. */
  open(): Promise<void> {
    return new Promise((resolve) => {
      this.#drained = resolve;
      this.#sweep = setInterval(() => this.#giveUpOnOld(), BACK_OFF_MS);
      this.#fill();
    });
  }

  close(): void {
    clearInterval(this.#sweep);
    clearImmediate(this.#refill);
    this.#inFlight.clear();
  }

  take({ command, outcome }: Decision): void {
    const sent = command && this.#inFlight.get(command.id);
    if (!sent) return;
    this.#inFlight.delete(command.id);

    const { tally } = this.load;
    const milliseconds = performance.now() - sent.sentAt;
    const event = outcome.status === 'accepted' ? outcome.events[0] : undefined;
    const kind = outcome.status === 'refused' ? outcome.refusal.reason : outcome.status;
    if (event?.type === 'RoomBooked') tally.booked(event.booking.id, sent.stay, milliseconds);
    else if (kind === 'room-taken') tally.clashed(milliseconds);
    // Only the next sweep replaces it, which is the back-off.
    else return tally.other(kind);
    this.#refill ??= setImmediate(() => this.#fill());
  }

  #giveUpOnOld(): void {
    const tooOld = performance.now() - ANSWER_TIMEOUT_MS;
    for (const [id, { sentAt }] of this.#inFlight) {
      if (sentAt > tooOld) break;
      this.#inFlight.delete(id);
      this.load.tally.other('undecided');
    }
    this.#fill();
  }

  #fill(): void {
    clearImmediate(this.#refill);
    this.#refill = undefined;
    const { stop, callers, nextStay } = this.load;
    if (stop.aborted) return this.#inFlight.size === 0 ? this.#drained() : undefined;

    const sentAt = performance.now();
    const deadline = Date.now() + ANSWER_TIMEOUT_MS;
    const batches: NewRecord[][] = [];
    while (this.#inFlight.size < callers) {
      const stay = nextStay();
      // Ids that ascend are cheaper for a replica's index than random ones.
      const id = `${this.sender.runId}-${(this.#sent++).toString(36).padStart(7, '0')}`;
      this.#inFlight.set(id, { stay, sentAt });
      (batches[this.#partitionOf(stay.roomId)] ??= []).push(this.#record(id, stay, deadline));
    }
    batches.forEach((records, partition) => this.#append(partition, records));
  }

  #record(id: string, { roomId, start, end }: Stay, deadline: number): NewRecord {
    const request = `{"type":"BookRoom","roomId":"${roomId}","start":${start},"end":${end},"mayBackdate":true}`;
    return { key: roomId, value: `{"id":"${id}","deadline":${deadline},"request":${request},${this.#alike}` };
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
