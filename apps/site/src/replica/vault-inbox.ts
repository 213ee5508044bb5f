import { isAfter, positionOfValue, type CommandPosition } from '@roomlog/domain';
import type { LogClient } from '@roomlog/log';
import { Watch } from './watch.js';

interface Unclaimed extends CommandPosition {
  readonly vaultOffset: number;
  readonly format: number;
  readonly value: Buffer;
}

/** Reading pauses this far ahead of the decisions, unless one of them is waiting for a value. */
const READ_AHEAD = 10_000;
const OVERDUE = 5000;

/** Not a number for what no aggregator wrote. */
function formatOf(value: Buffer): number {
  return Number(/^\{"v":(\d+),/.exec(value.toString('latin1', 0, 12))?.[1]);
}

/** The values of one partition that have arrived before their decisions. One that none claims never reaches the disk. */
export class VaultInbox {
  readonly #unclaimed = new Map<string, Unclaimed>();
  readonly #watch = new Watch();
  #wanted = false;
  #ended = false;

  constructor(
    private readonly log: LogClient,
    private readonly partition: number,
    private nextOffset: number,
    /** The last command that the chain has decided. */
    private passed: CommandPosition,
  ) {}

  async follow(signal: AbortSignal): Promise<void> {
    signal.addEventListener('abort', () => this.#watch.changed());
    try {
      for await (const { records, next } of this.log.read('vault', this.partition, this.nextOffset, signal)) {
        for (const { key, value, offset: vaultOffset } of records) {
          const position = key === null ? undefined : positionOfValue(key);
          if (key === null || !position || !isAfter(position, this.passed) || this.#unclaimed.has(key)) continue;
          const format = formatOf(value);
          if (format)
            this.#unclaimed.set(key, { epoch: position.epoch, offset: position.offset, vaultOffset, format, value });
        }
        this.nextOffset = next;
        this.#watch.changed();
        await this.#watch.until(() => this.#unclaimed.size < READ_AHEAD || this.#wanted || signal.aborted);
      }
    } finally {
      this.#ended = true;
      this.#watch.changed();
    }
  }

  /** Waits for the values. It gives up once reading has ended, or the vault has been read to its end without them. */
  async gather(ids: readonly string[]): Promise<'here' | 'ended' | 'lost'> {
    const arrived = (): boolean => ids.every((id) => this.#unclaimed.has(id));
    if (arrived()) return 'here';
    this.#wanted = true;
    this.#watch.changed();
    while (!(await this.#watch.until(() => this.#ended || arrived(), OVERDUE))) {
      const end = (await this.log.bounds('vault'))[this.partition]?.end ?? Infinity;
      // A value is stored before its decision, so it cannot be still to come.
      if (this.nextOffset >= end && !arrived()) return 'lost';
    }
    this.#wanted = false;
    return arrived() ? 'here' : 'ended';
  }

  peek(id: string): Unclaimed | undefined {
    return this.#unclaimed.get(id);
  }

  /** Drops the values that the chain has passed, used or not. Returns the offset to read from after a restart. */
  pass(position: CommandPosition): number {
    this.passed = position;
    let resumeFrom = this.nextOffset;
    for (const [id, value] of this.#unclaimed) {
      if (!isAfter(value, position)) this.#unclaimed.delete(id);
      else if (value.vaultOffset < resumeFrom) resumeFrom = value.vaultOffset;
    }
    this.#watch.changed();
    return resumeFrom;
  }
}
