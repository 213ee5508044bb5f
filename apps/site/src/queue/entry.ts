import type { Instant, Period, Personal, Request, RequestOf } from '@roomlog/contracts';
import { Problem } from '../http/problem.js';
import { keyReused } from '../requests/retries.js';

export type Queueable = RequestOf<'BookRoom' | 'BookEvent' | 'CheckIn'>;

/** Someone comes in or goes out. */
export type DoorStep = RequestOf<'ListVisitor' | 'SignVisitorIn' | 'SignVisitorOut'>;

export function isDoorStep(request: Request): request is DoorStep {
  return request.type === 'ListVisitor'
    ? !request.period
    : request.type === 'SignVisitorIn' || request.type === 'SignVisitorOut';
}

/** Making way for a booking moves others', which is nothing to do on old knowledge. */
export function isQueueable(request: Request): request is Queueable {
  return request.type === 'BookRoom' ? !request.displaces : request.type === 'BookEvent' || request.type === 'CheckIn';
}

export type ReturnReason = 'queued-too-long' | 'forbidden' | 'log-replaced' | 'log-halted' | 'key-reused' | 'withdrawn';

/** A time that a request would take, with a hall's sections among the rooms. */
export interface Claim extends Period {
  readonly rooms: readonly string[];
}

/** A request in the queue, as it is stored. */
export interface Entry {
  /** Its command's. */
  readonly id: string;
  readonly logId: string;
  readonly actor: string;
  readonly queuedAt: Instant;
  readonly request: Queueable | DoorStep | RequestOf<'EndSession'>;
  /** Only what is about a room has it. */
  readonly about?: Period & { readonly roomId: string; readonly hotelIds: readonly [string, ...string[]] };
  readonly claims?: readonly Claim[];
  /** All of its personal data. */
  readonly texts?: { readonly personal?: Personal; readonly typed?: Record<string, unknown> };
  /** From this moment on the log may have it. */
  readonly sent?: boolean;
  readonly end?: End;
  /** It is in no list, and is kept only so that a retry does not queue it anew. */
  readonly dismissed?: boolean;
}

export interface End {
  /** The log's answer itself is in the replica. */
  readonly how: 'answered' | ReturnReason;
  readonly at: Instant;
  /** The newest erasure that the site knew of then. */
  readonly lastErasure: Instant;
}

export function problemOfReturn(reason: ReturnReason, sent = false): Problem {
  const fate = sent ? 'It had left this site, so look for it among the bookings first.' : 'It was not sent.';
  switch (reason) {
    case 'queued-too-long':
      return new Problem(410, reason, `This waited for over seven days, and a copy could no longer be known. ${fate}`);
    case 'forbidden':
      return new Problem(403, reason, `Whoever asked for this no longer has the role that they had then. ${fate}`);
    case 'log-replaced':
      return new Problem(409, reason, `The log was replaced after this was queued. ${fate}`);
    case 'log-halted':
      return new Problem(409, reason, `This site has stopped reading this room's part of the log. ${fate}`);
    case 'withdrawn':
      return new Problem(410, reason, 'This was withdrawn from the queue. To ask again, use a new key.');
    case 'key-reused':
      return keyReused();
  }
}
