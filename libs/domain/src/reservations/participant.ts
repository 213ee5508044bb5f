import type { Message, MessageBody, Move, Verdict } from '@roomlog/contracts';
import { accept } from '../outcome.js';
import type { PartitionState } from '../partition/state.js';
import { excerptOf } from './excerpt.js';
import { isOf, type MessageOf } from './reservations.js';

// A participant has no timer. It keeps a key until its coordinator says otherwise, however long that takes.

export function replyTo({ from }: Message, state: PartitionState, body: MessageBody): Message {
  return { from: { partition: state.partition, decision: state.number + 1 }, to: from.partition, body };
}

export function decideReserve(state: PartitionState, message: MessageOf<'Reserve'>): Verdict {
  const { ticket, question } = message.body;
  const { partition } = message.from;
  const reservation = state.reserved.get(question.key);
  if (!reservation) return grant(state, message);
  if (isOf(reservation.holder, partition, ticket)) return { outcome: accept(), sends: [answer(state, message)] };
  if (reservation.queue.some((each) => isOf(each, partition, ticket))) return { outcome: accept() };
  return { outcome: accept(), moves: [{ type: 'Queued', key: question.key, partition, ticket }] };
}

export function grant(state: PartitionState, message: MessageOf<'Reserve'>): Verdict {
  const { ticket, question } = message.body;
  const moves: Move[] = [{ type: 'Granted', key: question.key, partition: message.from.partition, ticket }];
  return { outcome: accept(), moves, sends: [answer(state, message)] };
}

function answer(state: PartitionState, message: MessageOf<'Reserve'>): Message {
  const { ticket, question } = message.body;
  const excerpt = excerptOf(state, question);
  return replyTo(message, state, {
    type: 'Reserved',
    ticket,
    key: question.key,
    asked: message.from.decision,
    excerpt,
  });
}

/** A late copy of a `Reserve` can take the key again after the commit. A late copy of the `Commit` must not count for that. */
export function decideCommit(state: PartitionState, message: MessageOf<'Commit'>): Verdict {
  const { ticket, keys, granted } = message.body;
  const isDue = keys.some((key) => {
    const holder = state.reserved.get(key)?.holder;
    return holder && isOf(holder, message.from.partition, ticket) && holder.granted <= granted;
  });
  const moves: Move[] = [...(isDue ? [{ type: 'Applied' } as const] : []), ...releases(state, message)];
  return { outcome: accept(), moves, sends: [replyTo(message, state, { type: 'Committed', tickets: [ticket] })] };
}

export function releases(
  state: PartitionState,
  { from: { partition }, body: { ticket, keys } }: MessageOf<'Commit' | 'Release'>,
): Move[] {
  const claims = (key: string): boolean => {
    const { holder, queue = [] } = state.reserved.get(key) ?? {};
    return isOf(holder, partition, ticket) || queue.some((each) => isOf(each, partition, ticket));
  };
  return keys.filter(claims).map((key) => ({ type: 'Released', key, partition, ticket }));
}
