import type { BookingNotice, BookingStatus, BookingStep, Pattern } from '@roomlog/contracts';
import type { Tone } from './letter.js';
import { spokenMinutes, spokenTime } from './spoken-time.js';

/** `news` goes on from "Your booking", "A booking", or "Your booking of 3 dates". */
type Wording = readonly [heading: string, tone: Tone, news: string];

export const STEPS: Record<BookingStep, Wording> = {
  RoomBooked: ['Booking confirmed', 'good', 'is confirmed.'],
  RoomHeld: ['Room on hold', 'notice', 'has been pencilled in.'],
  ApprovalRequested: ['Request received', 'notice', 'has been passed on for approval.'],
  WaitlistJoined: ['On the waitlist', 'notice', 'is on the waitlist, as the room is taken at that time.'],
  DraftOpened: ['Booking begun', 'notice', 'is being filled in.'],
  BookingChanged: ['Booking changed', 'notice', 'has been changed.'],
  BookingCancelled: ['Booking cancelled', 'ended', 'has been cancelled.'],
  BookingRestored: ['Booking restored', 'good', 'has been restored.'],
  BookingExpired: ['Booking expired', 'ended', 'was not confirmed in time, and has lapsed. No room is kept for it.'],
  HoldConfirmed: ['Booking confirmed', 'good', 'was on hold, and is now confirmed.'],
  SlotOffered: ['Offer from the waitlist', 'good', 'was on the waitlist, and the room has now come free.'],
  RequestApproved: ['Request approved', 'good', 'has been approved.'],
  RequestDeclined: ['Request declined', 'ended', 'could not be approved. No room is kept for it.'],
  CheckedIn: ['Checked in', 'good', 'has been checked in.'],
  BookingExtended: ['Booking extended', 'good', 'has been extended.'],
  EndedEarly: ['Ended early', 'notice', 'has ended early, and the room is free again.'],
  NoShowReleased: ['Room released', 'ended', 'was not checked in on time, so the room has been released.'],
  DraftClosed: ['Booking not completed', 'ended', 'was begun, but not completed.'],
  Relocated: ['Change of room', 'notice', 'has been moved to another room.'],
};

export const STATUSES: Record<BookingStatus, string> = {
  confirmed: 'Confirmed',
  held: 'On hold',
  'no-show': 'No-show',
  requested: 'Waiting for approval',
  waiting: 'On the waitlist',
  cancelled: 'Cancelled',
  declined: 'Declined',
  expired: 'Expired',
  draft: 'Draft',
  abandoned: 'Not completed',
};

/** What comes next, for the one whose booking it is. It goes by the status, which several steps can lead to. */
export function outlookOf({ status, holdUntil, offered }: BookingNotice, isCustomer: boolean): string | undefined {
  if (status === 'requested') return 'The room is not yours until the request is approved. We will let you know.';
  if (status === 'waiting') return 'If the room comes free, we will let you know.';
  if (status !== 'held' || !holdUntil) return undefined;
  const plea = isCustomer ? 'Please tell us by then if you would like it' : 'Please confirm by then';
  const otherwise = offered ? 'it goes to the next in line' : 'it is released';
  return `We are keeping the room for you until ${spokenTime(holdUntil)}. ${plea}, or ${otherwise}.`;
}

export function patternNews(pattern: Pattern | undefined): string {
  if (!pattern) return 'The pattern that you watch for has occurred.';
  const within = `within ${spokenMinutes(pattern.withinMinutes)}, for the same ${pattern.per}`;
  if (pattern.kind === 'times') return `What you watch for has happened at least ${pattern.count} times ${within}.`;
  if (pattern.kind === 'then') return `One step that you watch for has followed the other ${within}.`;
  return `The step that you expected did not follow ${within}.`;
}
