import type { DecisionBody, Instant } from '@roomlog/contracts';
import { dueTogether } from '../holds/expiry.js';
import { decideHandOver, decideTimeOut, decideWork, nextTimeOut } from '../reservations/protocol.js';
import { RULES_VERSION, timeOf, type Input } from './decide.js';
import { keyOf, type Layout } from './layout.js';
import type { PartitionState } from './state.js';

/** When the partition next has something to do by itself, and a key that leads to it. */
export function nextTimer(state: PartitionState): { due: Instant; roomId: string } | undefined {
  const {
    timers: { next },
    unreviewed,
  } = state;
  if (unreviewed.size > 0) for (const roomId of unreviewed) return { due: 0, roomId };
  const timeOut = nextTimeOut(state);
  if (!timeOut || (next && next.due < timeOut.due)) return next && { due: next.due, roomId: next.roomId };
  const { work } = timeOut.job;
  return { due: timeOut.due, roomId: work.type === 'Expire' ? work.roomId : keyOf(work) };
}

/**
 * The next decision that needs no input: a released key goes to whoever waits for it, or a timer is due before the coming
 * input. Each is folded before the next is asked for, and all of them before that input is decided.
 */
export function decideFollowUp(state: PartitionState, layout: Layout, coming?: Input): DecisionBody | undefined {
  const { partition, epoch, offset, handedOn } = state;
  if (handedOn.size > 0) {
    for (const key of handedOn)
      return { rules: RULES_VERSION, at: state.clock, epoch, offset, ...decideHandOver(state, layout, key) };
  }

  // Only a command that is in time vouches for the clock, so a broker with a wild one cannot expire every hold.
  const timer = nextTimer(state);
  if (!timer || !coming || !('command' in coming.content)) return undefined;
  const now = timeOf(state, coming);
  if (timer.due > now || now > coming.content.command.deadline) return undefined;
  const { roomId } = timer;
  const stamp = { rules: RULES_VERSION, at: now, epoch, offset };
  const timeOut = nextTimeOut(state);
  if (timeOut && timeOut.due <= timer.due) return { ...stamp, ...decideTimeOut(state, layout, timeOut.job) };
  const bookingIds = state.unreviewed.has(roomId) ? [] : dueTogether(state.timers, roomId, now);
  const context = { now, actor: '', partition, number: state.number + 1, value: '' };
  return {
    ...stamp,
    timerOf: roomId,
    timerFor: bookingIds,
    ...decideWork(state, layout, { type: 'Expire', roomId, bookingIds }, context),
  };
}
