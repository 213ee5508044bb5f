import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable, Logger } from '@nestjs/common';
import { DIRECTORY, type Decision, type Event } from '@roomlog/contracts';
import { eventsOf } from '@roomlog/domain';
import {
  CHAIN_START,
  ChainHaltedError,
  followChain,
  holdsPosition,
  isHalt,
  LOST,
  partitioner,
  type Bounds,
  type ChainBatch,
  type Link,
} from '@roomlog/log';
import { SiteSettings } from '../site-settings.js';
import { awaitCause, inTurn } from './causes.js';
import { CheckpointRow, decisionKey, DecisionRow, type PersonalRow } from './entities.js';
import { Safe } from './safe.js';
import { Store } from './store.js';
import { VaultInbox } from './vault-inbox.js';
import { Watch } from './watch.js';

export interface Folded {
  readonly partition: number;
  readonly decision: Decision;
  readonly events: readonly Event[];
  /** The vault value that came with the decision. */
  readonly stored: PersonalRow | undefined;
}

/** A feature's view of the log. It puts its rows in the store, and may keep some of them in memory too. */
export interface Projection {
  /** Restores that memory from the file. */
  load?(): Promise<void>;
  fold(folded: Folded): void;
}

/** Follows every partition, and folds each decision into the projections once its personal data is here too. */
@Injectable()
export class Replica {
  /** The last decision folded from each partition. */
  readonly numbers: number[];
  /** Rises whenever `numbers` changes. */
  folds = 0;
  readonly checkpoints: CheckpointRow[];
  /** Why each halted partition is no longer followed. */
  readonly halted = new Map<number, string>();
  readonly progress = new Watch();
  readonly partitionOf: (key: string) => number;
  readonly directoryPartition: number;
  readonly safe: Safe;

  readonly #logger = new Logger('Replica');
  readonly #projections: Projection[] = [];
  readonly #stopped = new AbortController();
  #following: Promise<void>[] = [];

  constructor(
    @Inject(SiteSettings) private readonly settings: Pick<SiteSettings, 'log'>,
    private readonly store: Store,
  ) {
    const { partitions } = settings.log;
    this.safe = new Safe(store);
    this.partitionOf = partitioner(partitions);
    this.directoryPartition = this.partitionOf(DIRECTORY);
    this.numbers = Array.from({ length: partitions }, () => 0);
    this.checkpoints = this.numbers.map((_, partition) => ({
      partition,
      ...CHAIN_START,
      epoch: 0,
      offset: -1,
      vaultOffset: 0,
    }));
  }

  /** For a command that is about a partition rather than a room. */
  keyIn(partition: number): string {
    let count = 0;
    while (this.partitionOf(`any-${count}`) !== partition) count += 1;
    return `any-${count}`;
  }

  project(projection: Projection): void {
    this.#projections.push(projection);
  }

  async start(): Promise<void> {
    await this.load();
    await this.follow();
  }

  /** All of a start that needs no log. */
  async load(): Promise<void> {
    for (const checkpoint of await this.store.database.entities.find(CheckpointRow)) {
      this.checkpoints[checkpoint.partition] = checkpoint;
      this.numbers[checkpoint.partition] = checkpoint.number;
    }
    for (const projection of this.#projections) await projection.load?.();
    this.folds += 1;
  }

  async follow(): Promise<void> {
    const held = await Promise.all(this.checkpoints.map((at) => holdsPosition(this.settings.log, at.partition, at)));
    for (const { partition, number } of this.checkpoints) {
      if (held[partition]) this.#following.push(this.#keepFollowing(partition));
      else
        this.#halt(
          partition,
          `partition ${partition}: the log no longer holds decision ${number} as this replica read it`,
        );
    }
  }

  /** In one partition or in all. One that has halted will get no further. */
  hasReached(ends: readonly Bounds[], only?: number): boolean {
    return this.checkpoints.every(
      ({ partition, nextOffset }) =>
        (only ?? partition) !== partition || this.halted.has(partition) || nextOffset >= (ends[partition]?.end ?? 0),
    );
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    this.progress.changed();
    await Promise.all(this.#following);
    this.progress.changed();
  }

  get stopped(): boolean {
    return this.#stopped.signal.aborted;
  }

  async #keepFollowing(partition: number): Promise<void> {
    while (!this.stopped && !this.halted.has(partition)) {
      try {
        return await this.#follow(partition);
      } catch (error) {
        if (isHalt(error)) return this.#halt(partition, error.message);
        this.#logger.warn(`Reading partition ${partition} again: ${String(error)}`);
        await sleep(1000);
      }
    }
  }

  async #follow(partition: number): Promise<void> {
    const { log } = this.settings;
    const checkpoint = this.checkpoints[partition] as CheckpointRow;
    const inbox = new VaultInbox(log, this.safe, partition, checkpoint.vaultOffset, checkpoint);
    const ended = new AbortController();
    const signal = AbortSignal.any([this.#stopped.signal, ended.signal]);
    const values = inbox.follow(signal);
    values.catch(() => ended.abort());
    try {
      for await (const batch of followChain(log, partition, signal, checkpoint)) {
        const ids = batch.links.map(({ decision }) => decision.value).filter((id) => id !== undefined);
        if (!(await inbox.gather(ids, batch.position.nextOffset, signal))) break;
        for (const next of inTurn(batch, partition, this.numbers)) {
          if (signal.aborted) return;
          if ('links' in next) this.#fold(partition, next, inbox);
          else await awaitCause(next, partition, this, log, signal);
        }
        await this.store.roomForMore(signal);
      }
    } finally {
      ended.abort();
      await values;
    }
  }

  /** Runs in one turn of the event loop, so that a commit holds the whole batch or none of it. */
  #fold(partition: number, { links, position }: ChainBatch, inbox: VaultInbox): void {
    const { store, safe } = this;
    const values = links.map(({ decision: { value } }) => (value === undefined ? undefined : inbox.peek(value)));
    const bereft = links.filter(({ decision }, index) => decision.value !== undefined && !values[index]);
    if (bereft.length > 0) this.#doWithout(partition, bereft);

    for (const [index, { decision, record }] of links.entries()) {
      const { value: id, n } = decision;
      const events = eventsOf(decision);
      const stored = id ? safe.keep(id, values[index] ?? { value: LOST }, partition, decision, events) : undefined;
      if (id) inbox.claim(id);
      safe.fold(decision, events);
      store.put(DecisionRow, { key: decisionKey(partition, n), record: record.value });
      this.numbers[partition] = n;
      this.folds += 1;
      const folded = { partition, decision, stored, events };
      for (const projection of this.#projections) projection.fold(folded);
    }
    const { epoch, offset } = links.at(-1)?.decision ?? (this.checkpoints[partition] as CheckpointRow);
    const checkpoint = { ...position, partition, epoch, offset, vaultOffset: inbox.pass({ epoch, offset }) };
    this.checkpoints[partition] = checkpoint;
    store.put(CheckpointRow, checkpoint);
    this.progress.changed();
  }

  /** Nothing works without the log's keys. Any other value is shown as if it were erased. */
  #doWithout(partition: number, links: readonly Link[]): void {
    for (const { decision, record } of links) {
      if (eventsOf(decision).some(({ type }) => type === 'LogOpened'))
        throw new ChainHaltedError(
          partition,
          record.offset,
          `the log's keys, ${decision.value}, are missing from the vault`,
        );
    }
    const ids = links.map(({ decision }) => decision.value);
    const others = ids.length > 1 ? `, and ${ids.length - 1} more` : '';
    this.#logger.error(`LOST: the vault no longer has the value ${ids[0]}${others}. Run "roomlog audit verify".`);
  }

  #halt(partition: number, why: string): void {
    this.halted.set(partition, why);
    this.#logger.error(`HALTED: ${why}. Run "roomlog audit verify".`);
    this.progress.changed();
  }
}
