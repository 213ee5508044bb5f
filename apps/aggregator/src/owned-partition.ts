import {
  decideFollowUp,
  emptyPartition,
  evolve,
  markersOwed,
  nextTimer,
  openEpoch,
  recordGap,
  recordMarkers,
  unansweredMessages,
} from '@roomlog/domain';
import type { DecisionBody, Personal } from '@roomlog/contracts';
import type { Decide, Layout, PartitionState } from '@roomlog/domain';
import {
  CHAIN_START,
  readChain,
  type Assignment,
  type ChainPosition,
  type Log,
  type LogBatch,
  type LogRecord,
} from '@roomlog/log';
import { Courier } from './courier.js';
import { Draft, type Confirmed } from './draft.js';
import { Eraser } from './eraser.js';
import { takeIn } from './intake.js';
import type { Snapshots } from './snapshots.js';
import { Ticker } from './ticker.js';

export interface Workplace {
  readonly log: Log;
  readonly layout: Layout;
  readonly snapshots: Snapshots;
  readonly decide: Decide;
  readonly onConfirmed?: (confirmed: Confirmed) => void;
}

/** A snapshot is taken once the chain has grown by this many, and the partition has had its rest. */
const SNAPSHOT_EVERY = 25_000;
/** It lasts this many times as long as the last snapshot held the thread up. */
const REST = 100;

/** A partition for as long as this aggregator owns it. After any error it is dropped, and folded again. */
export class OwnedPartition {
  readonly #courier: Courier;
  readonly #ticker: Ticker;
  readonly #eraser: Eraser;
  #saved: { readonly number: number; readonly restsUntil: number };
  #saving: Promise<void> | undefined;
  /** Ahead of the last command where a transactional producer's markers follow it. */
  #readUpTo = 0;

  private constructor(
    private readonly workplace: Workplace,
    private readonly state: PartitionState,
    /** Of the last confirmed decision. The state runs ahead of it while a draft is open. */
    private position: ChainPosition,
  ) {
    this.#saved = { number: position.number, restsUntil: 0 };
    this.#ticker = new Ticker(workplace.log, state.partition);
    this.#eraser = new Eraser(workplace.log, state.partition);
    this.#courier = new Courier(workplace.log, () =>
      unansweredMessages(state).filter(({ from }) => from.decision <= this.position.number),
    );
  }

  static async take(workplace: Workplace, { partition, signal }: Assignment): Promise<OwnedPartition> {
    const snapshot = await workplace.snapshots.load(partition);
    const owned = new OwnedPartition(
      workplace,
      snapshot?.state ?? emptyPartition(partition),
      snapshot?.position ?? CHAIN_START,
    );
    try {
      await owned.#catchUp(signal);
      return owned;
    } catch (error) {
      // Nobody will release it, and its courier would repeat the same messages for ever.
      owned.#stopTimers();
      throw error;
    }
  }

  get nextOffset(): number {
    return this.state.offset + 1;
  }

  async #catchUp(signal: AbortSignal): Promise<void> {
    const { state } = this;
    const { log } = this.workplace;
    for await (const { links, position } of readChain(log, state.partition, this.position, signal)) {
      for (const { decision } of links) evolve(state, decision);
      this.position = position;
    }
    signal.throwIfAborted();
    if (state.source !== log.commandSource) {
      // Confirmed by itself: a value stored under an epoch that was then lost could have its id used again.
      const draft = new Draft(this.position);
      evolve(state, draft.add(openEpoch(state, log.commandSource)));
      await this.#confirm(draft);
    }
    this.#courier.send(unansweredMessages(state));
    this.#eraser.resume(state.lastMarked);
    // A crash can have come between a release and its hand-over, or an erasure and its markers.
    await this.decide({ from: this.nextOffset, next: 0, records: [] });
  }

  async decide({ from, next, records }: LogBatch): Promise<void> {
    const { state } = this;
    let draft = new Draft(this.position);
    if (from > this.nextOffset && from > this.#readUpTo) evolve(state, draft.add(recordGap(state, from)));
    this.#readUpTo = next;
    for (const decision of this.#decisionsOn(records)) {
      evolve(state, draft.add(...decision));
      if (draft.isFull) draft = await this.#confirm(draft);
    }
    draft = await this.#confirm(draft);
    // Only now, as a marker cannot be taken back.
    while (state.owed.size > 0) {
      const values = markersOwed(state);
      await this.#eraser.erase(values);
      evolve(state, draft.add(recordMarkers(state, values)));
      draft = await this.#confirm(draft);
    }
    this.#ticker.await(nextTimer(state));
    if (state.number - this.#saved.number >= SNAPSHOT_EVERY && performance.now() >= this.#saved.restsUntil)
      this.#snapshot();
  }

  /** Each is made only once the one before has been folded. */
  *#decisionsOn(records: readonly LogRecord[]): Generator<[DecisionBody, Personal?]> {
    const { state } = this;
    const { layout, decide } = this.workplace;
    for (const record of records) {
      const intake = takeIn(record, layout.partitions);
      for (let next; (next = decideFollowUp(state, layout, intake));) yield [next];
      yield [decide(state, intake, layout), intake.personal];
    }
    for (let next; (next = decideFollowUp(state, layout));) yield [next];
  }

  async #confirm(draft: Draft): Promise<Draft> {
    this.position = await draft.confirm(this.workplace.log, this.state.partition, this.workplace.onConfirmed);
    this.#courier.send(draft.messages);
    return new Draft(this.position);
  }

  #snapshot(): void {
    const { state, position } = this;
    const began = performance.now();
    this.#saving ??= this.workplace.snapshots.save({ state, position }).finally(() => (this.#saving = undefined));
    this.#saved = { number: state.number, restsUntil: began + REST * (performance.now() - began) };
  }

  #stopTimers(): void {
    this.#courier.stop();
    this.#eraser.stop();
    this.#ticker.await(undefined);
  }

  async release(): Promise<void> {
    this.#stopTimers();
    await this.#saving;
    const confirmed = this.state.number === this.position.number;
    if (confirmed && this.state.number > this.#saved.number) this.#snapshot();
    await this.#saving;
  }
}
