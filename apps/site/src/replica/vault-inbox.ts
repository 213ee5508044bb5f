import { Logger } from '@nestjs/common';
import type { Personal } from '@roomlog/contracts';
import { isAfter, positionOfValue, type CommandPosition } from '@roomlog/domain';
import { isMarker, LOST, MARKER, readValue, type LogClient, type LogRecord } from '@roomlog/log';
import type { Safe } from './safe.js';
import { takeStock, type Stock } from './vault-stock.js';
import { Watch } from './watch.js';

export interface Arrived {
  readonly value: Buffer;
  readonly parsed?: Personal;
}

interface Waiting extends CommandPosition, Arrived {
  readonly vaultOffset: number;
  /** The vault's last record under its key is a value that no decision has claimed, or one that was erased before. */
  isSuspect: boolean;
}

/** Reading pauses this far ahead of the decisions, unless one of them is waiting for a value. */
const READ_AHEAD = 10_000;
/** Reading on for a value that is lost would bring the whole vault into memory. */
const FLOOD = 3 * READ_AHEAD;
const OVERDUE = 5000;

/** The values of one partition that have arrived before their decisions. One that none claims never reaches the disk. */
export class VaultInbox {
  readonly #waiting = new Map<string, Waiting>();
  /** Markers that lie further ahead than the values are read, as they do once their own values are compacted away. */
  readonly #markedAhead = new Set<string>();
  readonly #watch = new Watch();
  #stock: Stock | undefined;
  #scoutedTo = 0;
  #wanted = false;
  #ended = false;
  #warned = false;

  constructor(
    private readonly log: LogClient,
    private readonly safe: Pick<Safe, 'erase' | 'suspect'>,
    private readonly partition: number,
    private nextOffset: number,
    /** The last command that the chain has decided. */
    private passed: CommandPosition,
  ) {}

  async follow(signal: AbortSignal): Promise<void> {
    signal.addEventListener('abort', () => this.#watch.changed());
    try {
      for await (const { records, next } of this.log.read('vault', this.partition, this.nextOffset, signal)) {
        this.#takeIn(records);
        this.nextOffset = next;
        this.#watch.changed();
        await this.#watch.until(() => !this.#isFull || this.#wanted || signal.aborted);
      }
    } finally {
      this.#ended = true;
      this.#watch.changed();
    }
  }

  get #isFull(): boolean {
    return this.#waiting.size >= READ_AHEAD;
  }

  #takeIn(records: readonly LogRecord[]): void {
    const [marked, late] = [new Set<string>(), new Set<string>()];
    for (const { key, value, offset: vaultOffset } of records) {
      const position = key === null ? undefined : positionOfValue(key, this.partition);
      if (key === null || !position) continue;
      const erases = isMarker(value);
      const parsed = erases ? undefined : readValue(value);
      const readable = erases || parsed !== undefined;
      const known = this.#waiting.get(key);
      const isPassed = !isAfter(position, this.passed);
      if (!readable && (isPassed || known) && !LOST.equals(value)) this.#warnOfGarbage(key, vaultOffset);
      if (isPassed) {
        if (erases) late.delete(key);
        (erases ? marked : late).add(key);
      } else if (known && !erases) known.isSuspect = true;
      else if (readable) {
        const { epoch, offset } = position;
        this.#waiting.set(key, {
          epoch,
          offset,
          vaultOffset: known?.vaultOffset ?? vaultOffset,
          value: erases ? MARKER : value,
          parsed,
          isSuspect: !erases,
        });
      }
    }
    if (marked.size > 0) this.safe.erase([...marked]);
    if (late.size > 0) this.safe.suspect([...late]);
  }

  #warnOfGarbage(key: string, offset: number): void {
    if (this.#warned) return;
    this.#warned = true;
    new Logger('Replica').warn(
      `Partition ${this.partition} of the vault has garbage at offset ${offset}, under the key ${key}. Compaction ` +
        'will drop any value before it under that key: take a backup now, and see who can write to the vault.',
    );
  }

  /**
   * Waits until each value is here, or is known to be lost. It gives false if reading ends first.
   * @param before the offset after their decisions
   */
  async gather(ids: readonly string[], before: number, signal: AbortSignal): Promise<boolean> {
    if (this.#stock && this.#stock.through < before) this.#stock = undefined;
    const isLost = (id: string): boolean => !!this.#stock && this.#stock.through >= before && !this.#stock.keys.has(id);
    const isSettled = (): boolean => ids.every((id) => this.peek(id) || isLost(id));
    const isStuck = (): boolean => this.#isFull && !this.#wanted;
    const isFlooded = (): boolean => !this.#stock && this.#waiting.size >= FLOOD;
    const hasNews = (): boolean => this.#ended || isSettled() || isStuck() || isFlooded();
    while (!this.#ended && !isSettled()) {
      if (isStuck()) {
        await this.#scout(signal);
        this.#wanted = !isSettled();
        this.#watch.changed();
      } else if (
        isFlooded() ||
        (!(await this.#watch.until(hasNews, OVERDUE)) && this.nextOffset >= (await this.#end()))
      ) {
        this.#wanted = false;
        this.#stock = await takeStock(this.log, this.partition, this.nextOffset, signal);
      }
    }
    this.#wanted = false;
    return isSettled();
  }

  /** Reading on to a marker would hold every value before it in memory. */
  async #scout(signal: AbortSignal): Promise<void> {
    const [from, end] = [Math.max(this.#scoutedTo, this.nextOffset), await this.#end()];
    if (from >= end) return;
    for await (const { records, next } of this.log.read('vault', this.partition, from, signal)) {
      for (const { key, value } of records) if (key !== null && isMarker(value)) this.#markedAhead.add(key);
      this.#scoutedTo = next;
      if (next >= end) return;
    }
  }

  async #end(): Promise<number> {
    return (await this.log.bounds('vault'))[this.partition]?.end ?? Infinity;
  }

  peek(id: string): Arrived | undefined {
    return this.#waiting.get(id) ?? (this.#markedAhead.has(id) ? { value: MARKER } : undefined);
  }

  claim(id: string): void {
    const waiting = this.#waiting.get(id);
    if (!waiting) this.#markedAhead.delete(id);
    else if (waiting.value !== MARKER) waiting.isSuspect = false;
  }

  /** Drops the values that the chain has passed, used or not. Returns the offset to read from after a restart. */
  pass(position: CommandPosition): number {
    this.passed = position;
    let resumeFrom = this.nextOffset;
    const suspects: string[] = [];
    for (const [id, value] of this.#waiting) {
      if (isAfter(value, position)) resumeFrom = Math.min(resumeFrom, value.vaultOffset);
      else if (this.#waiting.delete(id) && value.isSuspect) suspects.push(id);
    }
    if (suspects.length > 0) this.safe.suspect(suspects);
    this.#watch.changed();
    return resumeFrom;
  }
}
