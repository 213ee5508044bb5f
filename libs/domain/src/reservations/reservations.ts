import type { BookingRequest, Command, Excerpt, Instant, Message, MessageBody, Question } from '@roomlog/contracts';
import type { Context } from '../outcome.js';

export type MessageOf<Type extends MessageBody['type']> = Message & { body: Extract<MessageBody, { type: Type }> };

export function isA<Type extends MessageBody['type']>(
  type: Type,
  message: Message | undefined,
): message is MessageOf<Type> {
  return message?.body.type === type;
}

/** The timers of a room. Without ids, its waitlist is tried against its new rules. */
export interface Expiry {
  readonly type: 'Expire';
  readonly roomId: string;
  readonly bookingIds: readonly string[];
}

export type Work = BookingRequest | Expiry;

/** What another partition answered. */
export interface Answered {
  readonly question: Question;
  readonly excerpt: Excerpt | undefined;
  /** Its decision that did. */
  readonly granted: number;
}

/** Work that waits for reservations. This partition is its coordinator. */
export interface Job {
  readonly work: Work;
  /** A timer has none. */
  readonly command: Command | undefined;
  /** As it was when the work arrived, so that the rules ask the same questions each time that they are run. */
  readonly context: Context;
  readonly ticket: number;
  readonly began: Instant;
  /** What an earlier attempt turned out to need. */
  readonly wanted: readonly string[];
  readonly tried: number;
  /** Its reservations. Those in this partition need no answer, as it reads them itself. */
  readonly held: Map<string, Answered | undefined>;
  /** The one key that it waits for, and if that lies elsewhere, the message that asks for it. */
  awaits: { readonly key: string; readonly message?: MessageOf<'Reserve'> } | undefined;
}

/** A ticket that has a key, or is in the queue for it. */
export interface Claimant {
  readonly partition: number;
  readonly ticket: number;
  /** From another partition: what it asked. */
  readonly asked?: MessageOf<'Reserve'>;
}

export interface Reservation {
  holder: (Claimant & { readonly granted: number; answer?: MessageOf<'Reserved'> }) | undefined;
  /** In log order. */
  readonly queue: Claimant[];
}

/** A partition's side of the two-phase commit. With nothing under way it is empty, and costs a plain booking nothing. */
export interface Reservations {
  /** By ticket, and so the oldest first. */
  readonly jobs: Map<number, Job>;
  /** By key. */
  readonly reserved: Map<string, Reservation>;
  /** The keys that were released to a queue. */
  readonly handedOn: Set<string>;
  /** Decided, and not yet known to have been applied. */
  readonly commits: Map<string, MessageOf<'Commit'>>;
}

export const commitId = (ticket: number, partition: number): string => `${ticket} ${partition}`;

export const isOf = (claimant: Claimant | undefined, partition: number, ticket: number): boolean =>
  claimant?.partition === partition && claimant.ticket === ticket;

/** The job that a `Reserved` lets go on, unless it is a repeat or answers an earlier question. */
export function answeredBy({ jobs }: Reservations, { from, body }: MessageOf<'Reserved'>): [Job, Answered] | undefined {
  const job = jobs.get(body.ticket);
  const asked = job?.awaits?.message;
  if (
    !job ||
    asked?.from.decision !== body.asked ||
    asked.body.question.key !== body.key ||
    asked.to !== from.partition
  )
    return undefined;
  return [job, { question: asked.body.question, excerpt: body.excerpt, granted: from.decision }];
}

/** A participant repeats its answer for as long as it holds a key. That is how it learns of an abort that it missed. */
export function unansweredReservations({ jobs, reserved, commits }: Reservations): Message[] {
  return [
    ...[...jobs.values()].flatMap(({ awaits }) => awaits?.message ?? []),
    ...[...reserved.values()].flatMap(({ holder }) => holder?.answer ?? []),
    ...commits.values(),
  ];
}
