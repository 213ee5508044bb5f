import type { FinalOutcome, Message, MessageBody, Move } from '@roomlog/contracts';
import { decideBooking } from '../booking/decide-booking.js';
import { refuse } from '../outcome.js';
import type { Layout } from '../partition/layout.js';
import type { PartitionState } from '../partition/state.js';
import { touches } from './commit.js';
import { keyOrder, partitionOfKey } from './keys.js';
import { Reading } from './reading.js';
import { isOf, type Job, type Work } from './reservations.js';
import { fitIntoMoves, fitsIntoCommit, fitsIntoMessage } from './sizes.js';

export type Attempt = Pick<Job, 'work' | 'context' | 'ticket' | 'wanted' | 'tried' | 'held'>;

const NOTHING_HELD: Job['held'] = new Map();
const TOO_LARGE = refuse({ reason: 'decision-too-large' });

type Progress = FinalOutcome | 'waits' | 'restarted';

/**
 * What a coordinator does for one job in one decision: it runs the rules, and either ends the job or reserves what they
 * read, key by key, up to the first that it must wait for.
 */
export class Turn {
  readonly moves: Move[] = [];
  readonly sends: Message[] = [];
  /** Under which the job is folded, if it is. */
  readonly #foldedAs: number;
  #job: Attempt;

  constructor(
    private readonly state: PartitionState,
    private readonly layout: Layout,
    job: Attempt,
  ) {
    this.#job = job;
    this.#foldedAs = job.ticket;
  }

  static ofNew(state: PartitionState, layout: Layout, work: Work, context: Job['context']): Turn {
    return new Turn(state, layout, { work, context, ticket: context.number, wanted: [], tried: 0, held: NOTHING_HELD });
  }

  /** Gives the outcome, unless the job has to wait. */
  play(): FinalOutcome | undefined {
    for (;;) {
      const outcome = this.#attempt();
      if (outcome === 'waits') return undefined;
      if (outcome === 'restarted') continue;
      if (outcome.status === 'accepted') return this.end(outcome);

      const { work, context, tried } = this.#job;
      const others = work.type === 'BookRoom' ? work.anyOf?.others : undefined;
      // No waitlist may stand in the way of a cancellation, and a timer that was refused would be due again for ever.
      if (!context.lean && (outcome === TOO_LARGE || work.type === 'Expire')) this.#restart([], tried, true);
      else if (others && tried < others.length) this.#restart([], tried + 1);
      else
        return this.end(
          others && outcome.refusal.reason === 'room-taken' ? refuse({ reason: 'no-room-free' }) : outcome,
        );
    }
  }

  /** The commit point. Nothing has changed anywhere before it, and from here on the participants only follow. */
  end(outcome: FinalOutcome, awaited?: string): FinalOutcome {
    if (this.state.jobs.has(this.#foldedAs)) {
      this.#letGo(outcome, awaited);
      this.moves.push({ type: 'Ended', ticket: this.#job.ticket });
    }
    return outcome;
  }

  #attempt(): Progress {
    const { work, context, held, tried } = this.#job;
    for (const answered of held.values()) if (answered && !answered.excerpt) return TOO_LARGE;
    const anyOf = work.type === 'BookRoom' ? work.anyOf : undefined;
    const hotelId = anyOf?.hotelId ?? this.state.rooms.get(work.roomId)?.rules.settings.hotelId ?? work.roomId;
    const reading = new Reading(this.state, this.layout, held, hotelId);
    const next = anyOf?.others[tried - 1];
    const outcome = decideBooking(reading, next ? { ...work, roomId: next } : work, context);
    if (reading.keys.some((key) => this.#mustWaitFor(key, reading))) return this.#reserve(reading);
    return !this.state.jobs.has(this.#foldedAs) || fitsIntoCommit(outcome, this.#job) ? outcome : TOO_LARGE;
  }

  #mustWaitFor(key: string, reading: Reading): boolean {
    if (!reading.isHere(key)) return reading.isOpen(key);
    if (this.#job.held.has(key)) return false;
    const reservation = this.state.reserved.get(key);
    if (!reservation) return false;
    // What it has just let go of is free again, unless others are waiting for it.
    const { holder, queue } = reservation;
    return [...(holder ? [holder] : []), ...queue.slice(0, 2)].some(
      (each) => !isOf(each, this.state.partition, this.#foldedAs),
    );
  }

  #reserve(reading: Reading): Progress {
    const { held, wanted, ticket, tried, context } = this.#job;
    const { partition } = this.state;
    const inOrder = keyOrder(this.state);
    const keys = [...new Set([...reading.keys, ...wanted, ...held.keys()])].toSorted(inOrder);
    if (!fitIntoMoves(keys)) return TOO_LARGE;
    const blocks = (key: string): boolean =>
      this.#mustWaitFor(key, reading) || (!reading.isHere(key) && !held.has(key));
    const next = keys.find(blocks) ?? '';
    // Waiting for a key while holding a later one could deadlock.
    if (!held.has(next) && [...held.keys()].some((key) => inOrder(key, next) > 0)) {
      this.#restart(keys, tried);
      return 'restarted';
    }
    const question = reading.isHere(next) ? undefined : reading.questionFor(next, context.lean);
    if (question && !fitsIntoMessage(question)) return TOO_LARGE;
    for (const key of keys.slice(0, keys.indexOf(next))) {
      if (!held.has(key)) this.moves.push({ type: 'Granted', key, partition, ticket });
    }
    if (question) this.#send(partitionOfKey(next, this.layout), { type: 'Reserve', ticket, question });
    else this.moves.push({ type: 'Queued', key: next, partition, ticket });
    return 'waits';
  }

  #restart(wanted: string[], tried: number, lean = this.#job.context.lean): void {
    this.#letGo();
    this.moves.push({ type: 'Restarted', ticket: this.#job.ticket, wanted, tried, lean });
    const context = { ...this.#job.context, lean };
    this.#job = { ...this.#job, context, ticket: this.state.number + 1, wanted, tried, held: NOTHING_HELD };
  }

  /** A partition that has nothing to apply is only released, and need not answer. */
  #letGo(outcome?: FinalOutcome, awaited?: string): void {
    const { held, ticket } = this.#job;
    const { partition } = this.state;
    const byPartition = new Map<number, string[]>();
    for (const key of new Set([...held.keys(), ...(awaited ? [awaited] : [])])) {
      const at = partitionOfKey(key, this.layout);
      if (at === partition) this.moves.push({ type: 'Released', key, partition, ticket });
      else byPartition.set(at, [...(byPartition.get(at) ?? []), key]);
    }
    for (const [to, keys] of byPartition) {
      const commits = outcome?.status === 'accepted' && outcome.events.some((event) => touches(event, keys));
      const granted = Math.max(...keys.map((key) => held.get(key)?.granted ?? 0));
      this.#send(to, commits ? { type: 'Commit', ticket, keys, granted } : { type: 'Release', ticket, keys });
    }
  }

  #send(to: number, body: MessageBody): void {
    this.sends.push({ from: { partition: this.state.partition, decision: this.state.number + 1 }, to, body });
  }
}
