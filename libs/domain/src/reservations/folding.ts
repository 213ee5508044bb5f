import type { DecisionBody, Move } from '@roomlog/contracts';
import { evolveBookings, isBookingEvent } from '../booking/bookings.js';
import { isBookingRequest } from '../partition/layout.js';
import { valueId } from '../partition/personal-data.js';
import type { PartitionState } from '../partition/state.js';
import { unpack } from '../series/packing.js';
import { messagesOf } from './commit.js';
import {
  answeredBy,
  commitId,
  isA,
  isOf,
  type Answered,
  type Expiry,
  type Job,
  type Reservation,
  type Work,
} from './reservations.js';

/** Folds what a decision did to jobs and reservations. The state already has its number and its clock. */
export function evolveReservations(state: PartitionState, decision: DecisionBody): void {
  const { message, moves, sends, outcome } = decision;
  if (outcome.status === 'pending' && !outcome.proposed) begin(state, decision);
  if (message?.to === state.partition) {
    const [job, answered] = (isA('Reserved', message) && answeredBy(state, message)) || [];
    if (job && answered) {
      hold(job, answered.question.key, answered);
      // A job that gets on is given time anew, and so goes to the back.
      state.jobs.delete(job.ticket);
      state.jobs.set(job.ticket, { ...job, began: Math.max(state.clock, job.began) });
    }
    const applied = isA('Committed', message) ? message.body.tickets : [];
    for (const ticket of applied) state.commits.delete(commitId(ticket, message.from.partition));
  }
  if (moves) for (const move of moves) apply(state, move, decision);
  if (!sends) return;
  for (const sent of messagesOf(decision)) {
    if (isA('Commit', sent)) state.commits.set(commitId(sent.body.ticket, sent.to), sent);
    const job = isA('Reserve', sent) && state.jobs.get(sent.body.ticket);
    if (job) job.awaits = { key: sent.body.question.key, message: sent };
    const holder = isA('Reserved', sent) && state.reserved.get(sent.body.key)?.holder;
    if (holder) holder.answer = sent;
  }
}

function begin(state: PartitionState, decision: DecisionBody): void {
  const { command, timerOf = '', timerFor = [], at } = decision;
  const { partition, number, clock } = state;
  const work: Work =
    command && isBookingRequest(command.request)
      ? command.request
      : { type: 'Expire', roomId: timerOf, bookingIds: timerFor };
  const now = Math.max(clock, at);
  const context = { now, actor: command?.actor ?? '', partition, number, value: valueId(partition, decision) };
  state.jobs.set(number, {
    work,
    command,
    context,
    ticket: number,
    began: now,
    wanted: [],
    tried: 0,
    held: new Map(),
    awaits: undefined,
  });
  pauseTimers(state, work);
}

/** While a job sees to their expiry, their timers are off. */
export function pauseTimers({ bookings, timers }: PartitionState, work: Work): void {
  if (work.type === 'Expire') for (const id of work.bookingIds) timers.pause(id, bookings.get(id));
}

/** What a timer's job has not got done is due again. */
function resumeTimers(state: PartitionState, { roomId, bookingIds }: Expiry, { outcome }: DecisionBody): void {
  for (const id of bookingIds) {
    const booking = state.bookings.get(id);
    state.timers.resume(id, booking && state.rooms.has(booking.roomId) ? booking : undefined);
  }
  const timedOut = outcome.status === 'refused' && outcome.refusal.reason === 'timed-out';
  if (timedOut && bookingIds.length === 0) state.unreviewed.add(roomId);
}

function hold(job: Job, key: string, answered: Answered | undefined): void {
  job.held.set(key, answered);
  if (job.awaits?.key === key) job.awaits = undefined;
}

function apply(state: PartitionState, move: Move, decision: DecisionBody): void {
  const { message } = decision;
  if (move.type === 'Applied') {
    const events = isA('Commit', message) ? unpack(message.body.events ?? []) : [];
    for (const event of events.filter(isBookingEvent)) evolveBookings(state, event);
  } else if (move.type === 'Restarted' || move.type === 'Ended') {
    const job = state.jobs.get(move.ticket);
    if (!job) return;
    state.jobs.delete(move.ticket);
    if (move.type === 'Ended') {
      if (job.work.type === 'Expire') resumeTimers(state, job.work, decision);
      return;
    }
    const { number: ticket, clock } = state;
    const began = Math.max(clock, job.began);
    state.jobs.set(ticket, {
      ...job,
      context: { ...job.context, lean: move.lean },
      ticket,
      began,
      wanted: move.wanted,
      tried: move.tried,
      held: new Map(),
      awaits: undefined,
    });
  } else {
    const reservation: Reservation = state.reserved.get(move.key) ?? { holder: undefined, queue: [] };
    const { type, key, partition, ticket } = move;
    const job = partition === state.partition ? state.jobs.get(ticket) : undefined;
    const place = reservation.queue.findIndex((each) => isOf(each, partition, ticket));
    if (place >= 0) reservation.queue.splice(place, 1);
    if (type === 'Granted') {
      reservation.holder = { partition, ticket, granted: state.number };
      if (job) hold(job, key, undefined);
    } else if (type === 'Queued') {
      reservation.queue.push({ partition, ticket, asked: !job && isA('Reserve', message) ? message : undefined });
      if (job) job.awaits = { key };
    } else if (isOf(reservation.holder, partition, ticket)) {
      reservation.holder = undefined;
    }
    keep(state, key, reservation);
  }
}

function keep({ reserved, handedOn }: PartitionState, key: string, reservation: Reservation): void {
  const { holder, queue } = reservation;
  if (holder || queue.length > 0) reserved.set(key, reservation);
  else reserved.delete(key);
  if (!holder && queue.length > 0) handedOn.add(key);
  else handedOn.delete(key);
}
