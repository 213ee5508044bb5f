import type { Period, Personal } from '@roomlog/contracts';

export interface Stay extends Period {
  readonly roomId: string;
}

export const HOUR = 3_600_000;

/** Starts fall on quarter hours, so that requests overlap in part as well as whole. */
const STEP = HOUR / 4;

/** Long past, so that nobody's calendar shows the bookings, and their rooms can be retired. */
export const YEAR: Period = { start: Date.UTC(2001, 0, 1), end: Date.UTC(2002, 0, 1) };

export const DETAILS = {
  title: 'Load test',
  customer: { name: 'Load Test', phone: '+65 5550 0100', idNumber: 'X0000000A' },
} as const satisfies Personal;

const MODULUS = 2 ** 31 - 1;
export const MAX_SEED = MODULUS - 1;

/** Which of a load's producers this is, from 0, and how many there are. */
export interface Share {
  readonly index: number;
  readonly of: number;
}

export const WHOLE: Share = { index: 0, of: 1 };

/**
 * One-hour stays at random over the rooms and the year. A seed from 1 to MAX_SEED always gives the same ones, however many
 * producers share them.
 */
export function randomStays(roomIds: readonly string[], seed: number, share = WHOLE): () => Stay {
  const starts = (YEAR.end - HOUR - YEAR.start) / STEP + 1;
  let state = seed;
  let steps = share.index + 1;
  return () => {
    // Park and Miller's generator: Math.random takes no seed.
    for (; steps > 0; steps--) state = (state * 48_271) % MODULUS;
    steps = share.of;
    const start = YEAR.start + (Math.floor(state / roomIds.length) % starts) * STEP;
    return { roomId: roomIds[state % roomIds.length] as string, start, end: start + HOUR };
  };
}
