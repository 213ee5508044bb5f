import type { PolicyInForce } from './policy.js';

// The web app shows these, so this file does without zod.

export const DEFAULT_POLICY: PolicyInForce = {
  openingHours: 'always',
  closures: [],
  ignoresHotelClosures: false,
  shortestMinutes: 'none',
  longestMinutes: 'none',
  noticeMinutes: 'none',
  horizonDays: 'none',
  cancellationMinutes: 'none',
  bookableBy: 'member',
  namedBookers: [],
  bookingsPerDay: 'none',
  minutesPerWeek: 'none',
  approval: false,
  checkInMinutes: 'none',
  offerMinutes: 24 * 60,
};

export const LAYOUTS = ['theatre', 'classroom', 'boardroom', 'banquet'] as const;
export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

/** From the least. */
export const IMPORTANCES = ['low', 'normal', 'high', 'top'] as const;

/** Before the start. */
export const CHECK_IN_OPENS_MINUTES = 30;

export const DEFAULT_REMINDER_MINUTES = 24 * 60;

/** The actor of whatever guests do online. No user has this id. */
export const GUEST_ACTOR = 'guest';
