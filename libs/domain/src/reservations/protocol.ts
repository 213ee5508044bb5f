import type { FinalOutcome, Instant, Message, Verdict } from '@roomlog/contracts';
import { accept, refuse, type Context } from '../outcome.js';
import type { Layout } from '../partition/layout.js';
import { personalFieldsOf } from '../partition/personal-data.js';
import type { PartitionState } from '../partition/state.js';
import { Turn } from './coordinator.js';
import { decideCommit, decideReserve, grant, releases, replyTo } from './participant.js';
import { answeredBy, commitId, isA, type Job, type MessageOf, type Work } from './reservations.js';

// The one two-phase commit: its ways in. The coordinator's and the participant's parts lie beside this file.

/** Long enough for one aggregator to take over from another. */
export const PATIENCE = 60_000;

/** Work whose rules read only free rooms of this partition is decided here and now. */
export function decideWork(state: PartitionState, layout: Layout, work: Work, context: Context): Verdict {
  const turn = Turn.ofNew(state, layout, work, context);
  const outcome = turn.play();
  return outcome ? { outcome } : { outcome: { status: 'pending' }, ...doingsOf(turn) };
}

export function decideReservation(state: PartitionState, layout: Layout, message: Message): Verdict {
  // A partition tells itself nothing, and would take such a ticket for that of one of its own jobs.
  if (message.from.partition === state.partition) return { outcome: accept() };
  if (isA('Reserve', message)) return decideReserve(state, message);
  if (isA('Reserved', message)) return decideReserved(state, layout, message);
  if (isA('Commit', message)) return decideCommit(state, message);
  return { outcome: accept(), moves: isA('Release', message) ? releases(state, message) : undefined };
}

function decideReserved(state: PartitionState, layout: Layout, message: MessageOf<'Reserved'>): Verdict {
  const { ticket, key } = message.body;
  const [job, answered] = answeredBy(state, message) ?? [];
  if (job) {
    const turn = new Turn(state, layout, { ...job, held: new Map(job.held).set(key, answered) });
    return verdictOn(job, turn, turn.play());
  }
  if (state.jobs.has(ticket) || state.commits.has(commitId(ticket, message.from.partition)))
    return { outcome: accept() };
  // What a coordinator neither works on nor still has to commit is over. So it need not remember an abort.
  return { outcome: accept(), sends: [replyTo(message, state, { type: 'Release', ticket, keys: [key] })] };
}

/** Gives a released key to the first in its queue. */
export function decideHandOver(state: PartitionState, layout: Layout, key: string): Verdict {
  const [first] = state.reserved.get(key)?.queue ?? [];
  if (first?.asked) return grant(state, first.asked);
  const job = first && state.jobs.get(first.ticket);
  if (!job) throw new Error(`nobody waits for ${key}`);
  const turn = new Turn(state, layout, { ...job, held: new Map(job.held).set(key, undefined) });
  turn.moves.push({ type: 'Granted', key, partition: state.partition, ticket: job.ticket });
  return verdictOn(job, turn, turn.play());
}

export function nextTimeOut({ jobs }: PartitionState): { due: Instant; job: Job } | undefined {
  if (jobs.size > 0) for (const job of jobs.values()) return { due: job.began + PATIENCE, job };
  return undefined;
}

/** Only a coordinator times out. What it has not committed is aborted. */
export function decideTimeOut(state: PartitionState, layout: Layout, job: Job): Verdict {
  const turn = new Turn(state, layout, job);
  return verdictOn(job, turn, turn.end(refuse({ reason: 'timed-out' }), job.awaits?.key));
}

function verdictOn({ command, context }: Job, turn: Turn, outcome: FinalOutcome | undefined): Verdict {
  if (!outcome || !command) return { outcome: outcome ?? accept(), ...doingsOf(turn) };
  const value = personalFieldsOf(command.request).length > 0 ? context.value : undefined;
  return { outcome: accept(), ...doingsOf(turn), settles: [{ of: context.number, command, value, outcome }] };
}

function doingsOf({ moves, sends }: Turn): Pick<Verdict, 'moves' | 'sends'> {
  return { moves: moves.length > 0 ? moves : undefined, sends: sends.length > 0 ? sends : undefined };
}
