import type { Errand, FilledForm } from './errand.js';

// What is kept on the device holds customers' details. So it is one user's, and does not stay long.

const PREFIX = 'roomlog.kept.';
const LIFETIME = 60 * 60_000;
const SWEEP_EVERY = 60_000;

export interface Kept {
  /** Of an errand, its `Idempotency-Key`. */
  readonly key: string;
  readonly userId: string;
  readonly at: number;
  readonly errand?: Errand;
  /** A form that has not been sent. */
  readonly form?: FilledForm;
  /** All that stays of an errand that got no answer in time: its label. */
  readonly lapsed?: string;
}

/** An item each, so that tabs cannot overwrite one another's. */
export function keep(kept: Kept): void {
  try {
    localStorage.setItem(PREFIX + kept.key, JSON.stringify(kept));
  } catch {
    // A full device must not stop a booking. It then lasts as long as the page.
  }
}

export function forget(key: string): void {
  localStorage.removeItem(PREFIX + key);
}

function read(key: string): Kept[] {
  try {
    const { userId, at, ...rest } = JSON.parse(localStorage.getItem(PREFIX + key) ?? '') as Kept;
    return [{ ...rest, key, userId, at }];
  } catch {
    forget(key);
    return [];
  }
}

const stored = (): Kept[] =>
  Object.keys(localStorage).flatMap((name) => (name.startsWith(PREFIX) ? read(name.slice(PREFIX.length)) : []));

function sweep(): void {
  for (const { key, userId, at, errand, lapsed } of stored()) {
    if (lapsed !== undefined || Math.abs(Date.now() - at) < LIFETIME) continue;
    if (errand) keep({ key, userId, at, lapsed: errand.label });
    else forget(key);
  }
}

/** Whether or not anyone is signed in. */
export function keepSweeping(): void {
  sweep();
  setInterval(sweep, SWEEP_EVERY);
}

/** Oldest first. */
export function allKept(): Kept[] {
  sweep();
  return stored().toSorted((one, other) => one.at - other.at);
}

export function forgetAllBut(userId: string | undefined): void {
  for (const kept of stored()) if (kept.userId !== userId) forget(kept.key);
}
