import type { Command, DirectoryEvent, Message, MessageBody, Verdict } from '@roomlog/contracts';
import { accept, refuse, type Context } from '../outcome.js';
import type { Layout } from '../partition/layout.js';

/** A change to the directory that waits for the partitions that decide by it. */
export interface PendingChange {
  readonly command: Command;
  readonly proposed: DirectoryEvent;
  /** By the partition that each went to. They are sent again until it replies. */
  readonly unanswered: Map<number, Message>;
}

type Reply = Extract<MessageBody, { type: 'Reply' }>;

/** By the decision that left each pending. */
export type PendingChanges = Map<number, PendingChange>;

/** Tells the partitions that need a change before it takes effect, so a room can be booked once it exists. */
export function propagate(proposed: DirectoryEvent, layout: Layout, { partition, number, now }: Context): Verdict {
  const from = { partition, decision: number };
  const outcome = { status: 'pending', proposed } as const;
  const toAll = (bodyFor: (to: number) => MessageBody): Message[] =>
    Array.from({ length: layout.partitions }, (_, to) => ({ from, to, body: bodyFor(to) }));
  if ('room' in proposed) {
    const {
      id: roomId,
      name: _name,
      typeId: _typeId,
      amenities: _amenities,
      photos: _photos,
      ...settings
    } = proposed.room;
    const home = layout.partitionOf(roomId);
    const body = { type: 'ConfigureRoom', roomId, settings, retiredFrom: settings.retired ? now : undefined } as const;
    if (!settings.sections || settings.retired) return { outcome, sends: [{ from, to: home, body }] };
    return { outcome, sends: toAll((to) => (to === home ? body : { type: 'ConfigureHall', roomId, settings })) };
  }
  if ('hotel' in proposed && !proposed.hotel.retired) {
    const { id: hotelId, timeZone, policy, equipment } = proposed.hotel;
    return { outcome, sends: toAll(() => ({ type: 'ConfigureHotel', hotelId, timeZone, policy, equipment })) };
  }
  return { outcome: accept(proposed) };
}

/** The last reply settles a change, and so does a refusal. Only a room's one partition can refuse. */
export function decideReply(pending: PendingChanges, from: Message['from'], body: Reply): Verdict {
  const outcome = accept();
  const change = pending.get(body.decision);
  if (!change?.unanswered.has(from.partition)) return { outcome };
  if (!body.refusal && change.unanswered.size > 1) return { outcome };
  const settled = body.refusal ? refuse(body.refusal) : accept(change.proposed);
  return { outcome, settles: [{ of: body.decision, command: change.command, outcome: settled }] };
}
