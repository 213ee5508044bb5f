import { Logger } from '@nestjs/common';
import { VALUE_FORMAT } from '@roomlog/contracts';
import { isAfter, positionOfValue, type CommandPosition } from '@roomlog/domain';
import { formatOfValue, isMarker, isReadable, MARKER, type LogClient, type LogRecord } from '@roomlog/log';
import type { Safe } from './safe.js';
import { Watch } from './watch.js';

export interface Arrived {
  readonly format: number;
  readonly value: Buffer;
}

interface Waiting extends Arrived, CommandPosition {
  readonly vaultOffset: number;
  /** The vault's last record under its key is a value that no decision has claimed, or one that was erased before. */
  isSuspect: boolean;
}

/** Reading pauses this far ahead of the decisions, unless one of them is waiting for a value. */
const READ_AHEAD = 10_000;
const OVERDUE = 5000;

const ERASED: Arrived = { format: VALUE_FORMAT, value: MARKER };

/** The values of one partition that have arrived before their decisions. One that none claims never reaches the disk. */
export class VaultInbox {
  readonly #waiting = new Map<string, Waiting>();
  /** Markers that lie further ahead than the values are read, as they do once their own values are compacted away. */
  readonly #markedAhead = new Set<string>();
  readonly #watch = new Watch();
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
      const readable = isReadable(value);
      const format = readable ? VALUE_FORMAT : formatOfValue(value);
      const erases = isMarker(value);
      const known = this.#waiting.get(key);
      const [isPassed, isHeld] = [!isAfter(position, this.passed), known?.format === VALUE_FORMAT];
      if (!readable && (isPassed || isHeld)) this.#warnOfGarbage(key, vaultOffset);
      if (isPassed) {
        if (erases) late.delete(key);
        (erases ? marked : late).add(key);
      } else if (known && isHeld && !erases) known.isSuspect = true;
      // One in a newer format is kept only to explain a halt, in case no other comes.
      else if (readable || format > VALUE_FORMAT) {
        const { epoch, offset } = position;
        this.#waiting.set(key, {
          epoch,
          offset,
          vaultOffset: known?.vaultOffset ?? vaultOffset,
          format,
          value: erases ? MARKER : value,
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

  /** Waits for the values. It gives up once reading has ended, or the vault has been read to its end without them. */
  async gather(ids: readonly string[], signal: AbortSignal): Promise<'here' | 'ended' | 'lost'> {
    const arrived = (): boolean => ids.every((id) => this.peek(id)?.format === VALUE_FORMAT);
    if (arrived()) return 'here';
    const isStuck = (): boolean => this.#isFull && !this.#wanted;
    while (!this.#ended && !arrived()) {
      if (isStuck()) {
        await this.#scout(signal);
        this.#wanted = !arrived();
        this.#watch.changed();
      } else if (!(await this.#watch.until(() => this.#ended || arrived() || isStuck(), OVERDUE))) {
        // A value is stored before its decision, so it cannot be still to come.
        if (this.nextOffset >= (await this.#end()) && !arrived()) return 'lost';
      }
    }
    this.#wanted = false;
    return arrived() ? 'here' : 'ended';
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
    const waiting = this.#waiting.get(id);
    return waiting?.format !== VALUE_FORMAT && this.#markedAhead.has(id) ? ERASED : waiting;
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
