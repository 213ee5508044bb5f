import type { DecisionBody, Event, Instant, Message } from '@roomlog/contracts';
import { evolveBookings, isBookingEvent, isGatheringEvent, isSeriesEvent, type Bookings } from '../booking/bookings.js';
import { emptyDirectory, evolveDirectory, type Directory } from '../directory/directory.js';
import type { PendingChanges } from '../directory/propagation.js';
import { evolveErasures, isErasureEvent, type Erasures } from '../erasure/erasure.js';
import { Timers } from '../holds/timers.js';
import { emptyMailroom, evolveMailroom, isMailroomEvent, type Mailroom } from '../mailroom/mailroom.js';
import { eventsOf } from '../outcome.js';
import { evolveReservations } from '../reservations/folding.js';
import { unansweredReservations, type Reservations } from '../reservations/reservations.js';
import { evolveRooms, isConfigurationEvent } from '../rooms/configuration.js';
import { Register } from '../storage/register.js';
import type { Building } from './building.js';
import { putAway } from './put-away.js';
import { forgetExpired, recallDoubtful, remember, type SeenCommands } from './seen-commands.js';

/** All that one partition knows: the fold of its decisions. It is changed in place, as it can be large. */
export interface PartitionState extends Bookings, Reservations, Erasures, Building {
  readonly partition: number;
  /** Of the last decision. */
  number: number;
  /** The greatest broker time of a request that came in time. */
  clock: Instant;
  epoch: number;
  /** The run of `commands` whose offsets this epoch counts. */
  source: string | undefined;
  /** Of the last command that was decided. */
  offset: number;
  readonly seen: SeenCommands;
  readonly pending: PendingChanges;
  // These two are empty, except in the directory's partition.
  readonly directory: Directory;
  readonly mailroom: Mailroom;
}

export function emptyPartition(partition: number): PartitionState {
  return {
    partition,
    number: 0,
    clock: 0,
    epoch: 0,
    source: undefined,
    offset: -1,
    seen: { decisions: new Map(), expiring: new Map(), doubtful: [] },
    pending: new Map(),
    directory: emptyDirectory(),
    mailroom: emptyMailroom(),
    rooms: new Map(),
    hotels: new Map(),
    halls: new Map(),
    hallsBySection: new Map(),
    unreviewed: new Set(),
    bookings: new Register(),
    series: new Register(),
    gatherings: new Register(),
    visits: new Register(),
    faults: new Register(),
    timers: new Timers(),
    jobs: new Map(),
    reserved: new Map(),
    handedOn: new Set(),
    commits: new Map(),
    owed: new Set(),
    lastMarked: undefined,
  };
}

/** Folds a decision in. It applies no rule, so a history outlives the rules that made it. */
export function evolve(state: PartitionState, decision: DecisionBody): void {
  const { command, message, outcome } = decision;
  state.number += 1;
  state.epoch = decision.epoch;
  state.offset = decision.offset;
  state.source = decision.opensEpoch ?? state.source;

  if (command) {
    // A broker with a wild clock makes requests late, and so cannot move this one.
    if (decision.at <= command.deadline && decision.at > state.clock) {
      forgetExpired(state.seen, state.clock, decision.at);
      state.clock = decision.at;
    }
    if (decision.setsClockBack) {
      state.clock = decision.at;
      recallDoubtful(state.seen, state.clock);
    }
    if (outcome.status !== 'duplicate') remember(state.seen, command, state.number, state.clock);
    if (outcome.status === 'pending' && outcome.proposed) {
      const unanswered = new Map(decision.sends?.map((sent) => [sent.to, sent]));
      state.pending.set(state.number, { command, proposed: outcome.proposed, unanswered });
    }
  }
  if (message?.body.type === 'Reply' && outcome.status === 'accepted') {
    state.pending.get(message.body.decision)?.unanswered.delete(message.from.partition);
  }
  if (decision.settles) for (const { of } of decision.settles) state.pending.delete(of);
  if (decision.timerOf) state.unreviewed.delete(decision.timerOf);
  evolveReservations(state, decision);
  for (const event of eventsOf(decision)) apply(state, event, decision.at);
  putAway(state);
}

function apply(state: PartitionState, event: Event, at: Instant): void {
  if (isBookingEvent(event)) evolveBookings(state, event);
  else if (isSeriesEvent(event)) state.series.set(event.series.id, event.series);
  else if (isGatheringEvent(event)) state.gatherings.set(event.gathering.id, event.gathering);
  else if (isConfigurationEvent(event)) evolveRooms(state, event, at);
  else if (isMailroomEvent(event)) evolveMailroom(state.mailroom, event, state.number);
  else if (isErasureEvent(event)) evolveErasures(state, event);
  else if ('visit' in event) state.visits.set(event.visit.id, event.visit);
  else if ('fault' in event) state.faults.set(event.fault.id, event.fault);
  else if (event.type !== 'SheetPrinted') evolveDirectory(state.directory, event);
}

export function unansweredMessages(state: PartitionState): Message[] {
  const changes = [...state.pending.values()].flatMap(({ unanswered }) => [...unanswered.values()]);
  return [...changes, ...unansweredReservations(state)];
}
