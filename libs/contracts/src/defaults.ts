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
  approval: false,
  checkInMinutes: 'none',
  offerMinutes: 24 * 60,
};

/** Before the start. */
export const CHECK_IN_OPENS_MINUTES = 30;
