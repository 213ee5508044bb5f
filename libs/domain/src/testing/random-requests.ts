import { WEEKDAYS, type Booking, type BookingRequest, type Policy } from '@roomlog/contracts';
import fc from 'fast-check';
import { DAY, MINUTE } from './chain.js';
import type { ModelRoom } from './model-room.js';
import { everyDays } from './requests.js';

/** The choices of one step, drawn beforehand so that a run can be replayed and shrunk. */
export class Dice {
  #thrown = 0;

  constructor(private readonly numbers: readonly number[]) {}

  below(bound: number) {
    return this.numbers[this.#thrown++ % this.numbers.length]! % bound;
  }

  oneOf<const Item>(...items: Item[]) {
    return items[this.below(items.length)]!;
  }

  /** The fields, one time in so many. */
  maybe<const Fields extends object>(oneIn: number, fields: Fields): Partial<Fields> {
    return this.below(oneIn) === 0 ? fields : {};
  }
}

export const scripts = (steps: number) =>
  fc.array(fc.noShrink(fc.noBias(fc.array(fc.nat(1e6), { minLength: 32, maxLength: 32 }))), {
    maxLength: steps,
    size: 'max',
  });

/** ROOMLOG_SEED and ROOMLOG_RUNS replay or widen a search. */
export const search = (seed: number, numRuns: number) => ({
  seed: Number(process.env.ROOMLOG_SEED ?? seed),
  numRuns: Number(process.env.ROOMLOG_RUNS ?? numRuns),
});

const HALF_HOUR = 30 * MINUTE;

function somePeriod(dice: Dice, now: number) {
  const start = (Math.floor(now / HALF_HOUR) + dice.below(14) - 1) * HALF_HOUR + dice.oneOf(0, 0, DAY);
  return { start, end: start + (1 + dice.below(5)) * HALF_HOUR };
}

export function someBuffers(dice: Dice) {
  const layouts = dice.maybe(2, { banquet: { capacity: 40, setupMinutes: dice.oneOf(0, 60) } });
  return { setupMinutes: dice.oneOf(0, 0, 15), teardownMinutes: dice.oneOf(0, 0, 30), layouts };
}

export function somePolicy(dice: Dice, now: number): Policy {
  const [start = '', end = ''] = Object.values(somePeriod(dice, now)).map((time) =>
    new Date(time).toISOString().slice(0, 16),
  );
  return {
    openingHours: dice.below(6) ? 'always' : [{ days: [...WEEKDAYS], from: '03:00', to: '22:00' }],
    closures: dice.below(4) ? [] : [{ name: 'Works', start, end }],
    shortestMinutes: dice.below(6) ? 'none' : 60,
    longestMinutes: dice.below(6) ? 'none' : 120,
    noticeMinutes: dice.below(6) ? 'none' : 60,
    horizonDays: dice.below(6) ? 'none' : 1,
    cancellationMinutes: dice.below(4) ? 'none' : 180,
    bookableBy: dice.below(6) ? 'member' : 'desk',
    approval: dice.below(3) === 0,
    checkInMinutes: dice.below(3) ? 15 : 'none',
    offerMinutes: dice.oneOf(20, 1440),
  };
}

const LIKELY_STEPS = {
  confirmed: ['CancelBooking', 'ChangeBooking', 'ChangeBooking', 'ExtendBooking'],
  held: ['ConfirmHold', 'CancelBooking', 'ChangeBooking'],
  requested: ['ApproveRequest', 'ApproveRequest', 'DeclineRequest', 'ChangeBooking'],
  waiting: ['ChangeBooking', 'CancelBooking'],
  cancelled: ['RestoreBooking'],
  running: ['CheckIn', 'EndEarly', 'ReleaseNoShow', 'ReleaseNoShow', 'ExtendBooking'],
} as const;

export function someRequest(dice: Dice, roomId: string, { bookings }: ModelRoom, now: number): BookingRequest {
  const standing = dice.oneOf('member', 'desk', 'manager', 'manager');
  const override = dice.maybe(4, { override: true });
  const period = somePeriod(dice, now);
  const kind = dice.oneOf('book', 'book', 'book', 'series', 'draft', 'step', 'step', 'step', 'step', 'attend');
  const current = bookings.filter(
    ({ status, end }) => end > now - HALF_HOUR && !['draft', 'abandoned'].includes(status),
  );
  const running = current.filter(({ status, start }) => status === 'confirmed' && start <= now + HALF_HOUR);
  const old: Booking | undefined = dice.oneOf(...(kind === 'attend' ? running : current));
  const layout = dice.maybe(6, { layout: 'banquet' });
  if (kind === 'draft') {
    const opening = { type: 'OpenDraft', roomId, standing, ...period, ...layout } as const;
    return dice.oneOf<BookingRequest>(opening, opening, { type: 'CloseDraft', roomId }, { type: 'Tick', roomId });
  }
  const holdUntil = dice.maybe(4, { holdUntil: now + dice.oneOf(10, 90, 2000) * MINUTE });
  const skipBlocked = dice.maybe(2, { skipBlocked: true });
  const waitlist = dice.maybe(2, { waitlist: true });
  const rule = (first: number) => everyDays(dice.oneOf(1, 1, 2), first, 2 + dice.below(3));
  if (kind === 'book' || kind === 'series' || !old) {
    const details = { ...layout, ...dice.maybe(8, { attendees: 20 }), ...dice.maybe(8, { paid: true }), ...holdUntil };
    const repeat = kind === 'series' ? { repeat: rule(period.start), ...skipBlocked } : waitlist;
    return { type: 'BookRoom', roomId, standing, ...override, ...period, ...details, ...repeat };
  }

  const likely = Object.entries(LIKELY_STEPS).find(
    ([status]) => status === (kind === 'attend' ? 'running' : old.status),
  );
  const type = dice.oneOf(...(likely && dice.below(8) ? likely[1] : Object.values(LIKELY_STEPS).flat()));
  const named = { roomId, standing, bookingId: dice.below(5) ? old.id : (old.seriesId ?? old.id) };
  const scoped = { ...named, scope: dice.oneOf('this', 'following', 'all'), ...skipBlocked };
  if (type === 'CheckIn' || type === 'EndEarly' || type === 'ReleaseNoShow') return { type, ...named };
  if (type === 'ExtendBooking') return { type, ...named, ...override, minutes: dice.oneOf(30, 60) };
  if (type === 'DeclineRequest') return { type, ...scoped };
  if (type === 'ApproveRequest') return { type, ...scoped, ...override, ...waitlist };
  if (type !== 'ChangeBooking') return { type, ...scoped, ...override };
  const nudged = {
    start: old.start + dice.oneOf(-1, 0, 1) * HALF_HOUR,
    end: old.end + dice.oneOf(-1, 0, 1, 2) * HALF_HOUR,
  };
  const changes = dice.oneOf<object>(
    period,
    period,
    nudged.end > nudged.start ? nudged : period,
    { layout: dice.oneOf('banquet', null), replaces: ['title'] },
    { ...holdUntil, private: true },
    old.seriesId ? { repeat: rule(old.start) } : period,
    old.seriesId ? { ...period, repeat: rule(period.start) } : period,
  );
  return { type, ...scoped, ...override, ...changes };
}
