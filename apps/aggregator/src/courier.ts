import { COMMAND_FORMAT, DIRECTORY, type Message, type MessageRecord } from '@roomlog/contracts';
import type { Log } from '@roomlog/log';

const FIRST_WAIT = 1000;
const LONGEST_WAIT = 16_000;

/** Carries one partition's messages, and repeats those that stay unanswered. */
export class Courier {
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  /** @param unanswered gives only messages whose decisions are confirmed */
  constructor(
    private readonly log: Log,
    private readonly unanswered: () => Message[],
  ) {}

  send(messages: readonly Message[]): void {
    for (const message of messages) this.#append(message);
    if (messages.length > 0 && !this.#timer) this.#repeatAfter(FIRST_WAIT);
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  /** Each repeat is decided and kept for ever, so repeats slow down while the other partition is away. */
  #repeatAfter(wait: number): void {
    if (this.#stopped) return;
    const waiting = new Set(this.unanswered());
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      const unanswered = this.unanswered();
      const overdue = unanswered.filter((message) => waiting.has(message));
      for (const message of overdue) this.#append(message);
      if (unanswered.length > 0) this.#repeatAfter(overdue.length > 0 ? Math.min(2 * wait, LONGEST_WAIT) : FIRST_WAIT);
    }, wait);
  }

  #append(message: Message): void {
    const record: MessageRecord = { v: COMMAND_FORMAT, message };
    const key = 'roomId' in message.body ? message.body.roomId : DIRECTORY;
    // A lost message is sent again, and a lost reply is asked for again.
    this.log.append('commands', message.to, [{ key, value: JSON.stringify(record) }]).catch(() => {});
  }
}
