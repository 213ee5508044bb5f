import { COMMAND_FORMAT, DIRECTORY, type Message, type MessageRecord } from '@roomlog/contracts';
import { APPEND_LIMIT, type Log, type NewRecord } from '@roomlog/log';
import { Receipts } from './receipts.js';

const FIRST_WAIT = 1000;
const LONGEST_WAIT = 16_000;

/** Carries one partition's messages, and repeats those that stay unanswered. */
export class Courier {
  readonly #receipts = new Receipts((messages) => this.#append(messages));
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  /** @param unanswered gives only messages whose decisions are confirmed */
  constructor(
    private readonly log: Log,
    private readonly unanswered: () => Message[],
  ) {}

  send(messages: readonly Message[]): void {
    if (messages.length === 0) return;
    this.#append(messages.filter((message) => !this.#receipts.take(message)));
    if (!this.#timer) this.#repeatAfter(FIRST_WAIT);
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
    this.#receipts.flush();
  }

  /** Each repeat is decided and kept for ever, so repeats slow down while the other partition is away. */
  #repeatAfter(wait: number): void {
    if (this.#stopped) return;
    const waiting = new Set(this.unanswered());
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      const unanswered = this.unanswered();
      const overdue = unanswered.filter((message) => waiting.has(message));
      this.#append(overdue);
      if (unanswered.length > 0) this.#repeatAfter(overdue.length > 0 ? Math.min(2 * wait, LONGEST_WAIT) : FIRST_WAIT);
    }, wait);
  }

  #append(messages: readonly Message[]): void {
    const batches = new Map<number, { records: NewRecord[]; bytes: number }>();
    // A lost message is sent again, and a lost reply is asked for again.
    const append = (to: number, records: NewRecord[]): void =>
      void this.log.append('commands', to, records).catch(() => {});
    for (const message of messages) {
      const value = JSON.stringify({ v: COMMAND_FORMAT, message } satisfies MessageRecord);
      const bytes = Buffer.byteLength(value);
      let batch = batches.get(message.to);
      if (!batch || batch.records.length === APPEND_LIMIT.records || batch.bytes + bytes > APPEND_LIMIT.bytes) {
        if (batch) append(message.to, batch.records);
        batches.set(message.to, (batch = { records: [], bytes: 0 }));
      }
      batch.records.push({ key: 'roomId' in message.body ? message.body.roomId : DIRECTORY, value });
      batch.bytes += bytes;
    }
    for (const [to, { records }] of batches) append(to, records);
  }
}
