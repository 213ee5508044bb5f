import type { Command, DecisionBody, Instant, Message, Refusal, Verdict } from '@roomlog/contracts';
import { proposeChange } from '../directory/premises.js';
import { decideReply, propagate } from '../directory/propagation.js';
import { decideUser, isUserRequest } from '../directory/users.js';
import { decideErasure } from '../erasure/erasure.js';
import { decideFeed, isFeedRequest, withLostFeeds } from '../feeds/feeds.js';
import { decideFloor } from '../floors/floors.js';
import { decideMailroom } from '../mailroom/decide-mailroom.js';
import { accept, refuse, type Context } from '../outcome.js';
import { partitionOfKey } from '../reservations/keys.js';
import { replyTo } from '../reservations/participant.js';
import { decideReservation, decideWork } from '../reservations/protocol.js';
import { decideConfiguration } from '../rooms/configuration.js';
import { decideScreen } from '../screens/screens.js';
import { decideBuilding } from './building.js';
import {
  isBookingRequest,
  isFaultRequest,
  isFloorRequest,
  isMailroomRequest,
  isScreenRequest,
  isVisitRequest,
  keyOf,
  type Layout,
} from './layout.js';
import { personalFieldsOf, valueId } from './personal-data.js';
import { doubtfulDecision } from './seen-commands.js';
import type { PartitionState } from './state.js';

/** Recorded in each decision. Raise it with any change to what is accepted. */
export const RULES_VERSION = 7;

const CLOCK_DRIFT = 5 * 60_000;

/** A record of `commands`, as far as it could be read. */
export interface Input {
  readonly offset: number;
  readonly time: Instant;
  readonly content: { command: Command } | { message: Message } | { unusable: Refusal };
}

export type Decide = (state: PartitionState, input: Input, layout: Layout) => DecisionBody;

/** Pure, so two aggregators that both believe they own a partition write the same bytes. */
export const decide: Decide = (state, input, layout) => {
  const { offset, time: at, content } = input;
  const { partition, epoch } = state;
  const rules = RULES_VERSION;
  const setsClockBack = ('command' in content && clockRanAhead(state, at, content.command)) || undefined;
  const now = timeOf(state, input);
  if ('unusable' in content) return { rules, at, epoch, offset, outcome: refuse(content.unusable) };
  if ('message' in content) {
    const { message } = content;
    return { rules, at, epoch, offset, message, ...decideMessage(state, message, layout) };
  }

  const { command } = content;
  const value = valueId(partition, { epoch, offset });
  const context = { now, actor: command.actor, partition, number: state.number + 1, value };
  const { outcome, moves, sends } = decideCommand(state, command, context, layout);
  const taken = outcome.status === 'pending' || (outcome.status === 'accepted' && outcome.events.length > 0);
  const stores = taken && personalFieldsOf(command.request).length > 0;
  return { rules, at, epoch, offset, command, value: stores ? value : undefined, outcome, moves, sends, setsClockBack };
};

/** What the rules take for now, when they decide an input. */
export function timeOf(state: PartitionState, { time, content }: Input): Instant {
  return 'command' in content && clockRanAhead(state, time, content.command) ? time : Math.max(state.clock, time);
}

/**
 * Where the broker and the sender share a machine, its wrong clock can carry the partition's into the future. Once both
 * agree on a much earlier time, it has been put right, and every request would otherwise be late until it caught up.
 */
function clockRanAhead({ clock }: PartitionState, at: Instant, { deadline }: Command): boolean {
  return at <= deadline && deadline < clock - CLOCK_DRIFT;
}

function firstDecisionOn(state: PartitionState, { id, deadline }: Command, now: Instant): number | undefined {
  const first = state.seen.decisions.get(id);
  if (first !== undefined) return first;
  if (now < state.clock) return doubtfulDecision(state.seen, id);
  if (now <= deadline) return undefined;
  // A command can be pending for longer than its id is remembered. To call its copy late would be to answer it.
  for (const { command, context } of state.jobs.values()) if (command?.id === id) return context.number;
  for (const [number, { command }] of state.pending) if (command.id === id) return number;
  return undefined;
}

function decideCommand(state: PartitionState, command: Command, context: Context, layout: Layout): Verdict {
  const { request } = command;
  const first = firstDecisionOn(state, command, context.now);
  if (first !== undefined) return { outcome: { status: 'duplicate', of: first } };
  const belongsIn = layout.partitionOf(keyOf(request));
  if (belongsIn !== state.partition) return { outcome: refuse({ reason: 'misrouted', belongsIn }) };
  if (context.now > command.deadline) return { outcome: refuse({ reason: 'late' }) };

  if (isBookingRequest(request)) return decideWork(state, layout, request, context);
  if (request.type === 'EraseValues') return { outcome: decideErasure(state, request) };
  if (isMailroomRequest(request)) return { outcome: decideMailroom(state, request, command.site, context) };
  if (isVisitRequest(request) || isFaultRequest(request) || request.type === 'NoteSheetPrinted')
    return { outcome: decideBuilding(state, request, context) };
  if (isFloorRequest(request)) return { outcome: decideFloor(state.directory, request, context) };
  if (isScreenRequest(request)) return { outcome: decideScreen(state.directory, request, context) };
  if (isFeedRequest(request)) return { outcome: decideFeed(state.directory, request, context) };
  if (isUserRequest(request))
    return { outcome: withLostFeeds(state.directory, decideUser(state.directory, request, context)) };
  const pending = Array.from(state.pending.values(), ({ proposed }) => proposed);
  const change = proposeChange(state.directory, pending, request, context.value);
  if ('reason' in change) return { outcome: refuse(change) };
  // No other partition decides by a photo.
  return 'photoId' in request ? { outcome: accept(change) } : propagate(change, layout, context);
}

function decideMessage(state: PartitionState, message: Message, layout: Layout): Verdict {
  const { from, to, body } = message;
  const key = body.type === 'Reserve' ? body.question.key : body.type === 'ConfigureRoom' && body.roomId;
  const belongsIn = key && to === state.partition ? partitionOfKey(key, layout) : to;
  if (belongsIn !== state.partition) return { outcome: refuse({ reason: 'misrouted', belongsIn }) };
  if (body.type === 'Reply') return decideReply(state.pending, from, body);
  if (body.type !== 'ConfigureHotel' && body.type !== 'ConfigureRoom' && body.type !== 'ConfigureHall') {
    return decideReservation(state, layout, message);
  }
  const { events, refusal } = decideConfiguration(state, body, from.decision);
  return {
    outcome: accept(...events),
    sends: [replyTo(message, state, { type: 'Reply', decision: from.decision, refusal })],
  };
}

/** `commands` has started afresh, so its offsets count in a new epoch. */
export function openEpoch(state: PartitionState, source: string): DecisionBody {
  const { clock: at, epoch } = state;
  return { rules: RULES_VERSION, at, epoch: epoch + 1, offset: -1, opensEpoch: source, outcome: accept() };
}

/** The commands before `first` expired unread. */
export function recordGap(state: PartitionState, first: number): DecisionBody {
  const { clock: at, epoch, offset } = state;
  const outcome = refuse({ reason: 'late' });
  return { rules: RULES_VERSION, at, epoch, offset: first - 1, gapFrom: offset + 1, outcome };
}

/** The vault has taken a marker for each of these. */
export function recordMarkers({ clock: at, epoch, offset }: PartitionState, values: string[]): DecisionBody {
  return { rules: RULES_VERSION, at, epoch, offset, outcome: accept({ type: 'MarkersWritten', values }) };
}

/** Stands in for a decision that no record could hold. */
export function refuseAsTooLarge({ rules, at, epoch, offset, command }: DecisionBody): DecisionBody {
  return { rules, at, epoch, offset, command, outcome: refuse({ reason: 'decision-too-large' }) };
}
