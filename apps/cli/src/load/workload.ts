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

/** One-hour stays at random over the rooms and the year. A seed from 1 to MAX_SEED always gives the same ones. */
export function randomStays(roomIds: readonly string[], seed: number): () => Stay {
  const starts = (YEAR.end - HOUR - YEAR.start) / STEP + 1;
  let state = seed;
  return () => {
    // Park and Miller's generator: Math.random takes no seed.
    state = (state * 48_271) % MODULUS;
    const start = YEAR.start + (Math.floor(state / roomIds.length) % starts) * STEP;
    return { roomId: roomIds[state % roomIds.length] as string, start, end: start + HOUR };
  };
}
