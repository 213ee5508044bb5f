import { Logger } from '@nestjs/common';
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
const OVERDUE = 30_000;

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
    private readonly partition: number,
    private nextOffset: number,
    /** The last command that the chain has decided. */
    private passed: CommandPosition,
  ) {}

  async follow(log: LogClient, signal: AbortSignal): Promise<void> {
    signal.addEventListener('abort', () => this.#watch.changed());
    try {
      for await (const { records, next } of log.read('vault', this.partition, this.nextOffset, signal)) {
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

  /** Resolves to whether all of the values are here, which is false only once reading has ended. */
  async gather(ids: readonly string[]): Promise<boolean> {
    const arrived = (): boolean => ids.every((id) => this.#unclaimed.has(id));
    if (arrived()) return true;
    this.#wanted = true;
    this.#watch.changed();
    while (!(await this.#watch.until(() => this.#ended || arrived(), OVERDUE))) {
      const missing = ids.find((id) => !this.#unclaimed.has(id));
      new Logger('Replica').error(`Partition ${this.partition} is held up: the vault has not given value ${missing}`);
    }
    this.#wanted = false;
    return arrived();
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
