import { randomUUID } from 'node:crypto';
import { COMMAND_FORMAT, type CommandRecord, type Instant } from '@roomlog/contracts';
import type { Log } from '@roomlog/log';

const FIRST_WAIT = 1000;
/** It also looks this often while it waits for a timer, as a machine's clock can jump. */
const LONGEST_WAIT = 30_000;
const DEADLINE = 60_000;

interface Due {
  readonly due: Instant;
  readonly roomId: string;
}

/** Timers fire before a command, so an idle partition is sent one when a timer is due. The log's time decides. */
export class Ticker {
  #timer: NodeJS.Timeout | undefined;
  #awaited: Due | undefined;

  constructor(
    private readonly log: Log,
    private readonly partition: number,
  ) {}

  await(next: Due | undefined): void {
    if (next?.due === this.#awaited?.due && next?.roomId === this.#awaited?.roomId) return;
    clearTimeout(this.#timer);
    this.#awaited = next;
    if (next) this.#tickWhenDue(next, FIRST_WAIT);
  }

  /** A tick can be lost, or be early by the broker's clock. Each is kept for ever, so repeats slow down. */
  #tickWhenDue(next: Due, patience: number): void {
    const now = Date.now();
    if (now < next.due) {
      this.#timer = setTimeout(() => this.#tickWhenDue(next, patience), Math.min(next.due - now, LONGEST_WAIT));
      return;
    }
    const { roomId } = next;
    const tick: CommandRecord = {
      v: COMMAND_FORMAT,
      id: `tick-${now}-${randomUUID().slice(0, 8)}`,
      deadline: now + DEADLINE,
      actor: 'aggregator',
      site: 'aggregator',
      request: { type: 'Tick', roomId },
    };
    this.log.append('commands', this.partition, [{ key: roomId, value: JSON.stringify(tick) }]).catch(() => {});
    this.#timer = setTimeout(() => this.#tickWhenDue(next, Math.min(2 * patience, LONGEST_WAIT)), patience);
  }
}
