// So few values that random filters often match, cover each other, and meet a happening right on a bound.
import { type Filter, filter, FILTER_FIELDS, type FilterField, OPERATORS } from '@roomlog/contracts';
import fc from 'fast-check';
import type { Happening } from '../happening.js';

/** ROOMLOG_SEED and ROOMLOG_RUNS replay or widen a search. */
export const search = (seed: number, numRuns: number) => ({
  seed: Number(process.env.ROOMLOG_SEED ?? seed),
  numRuns: Number(process.env.ROOMLOG_RUNS ?? numRuns),
});

export const HOUR = 3_600_000;
const MIDNIGHT = Date.UTC(2041, 4, 6);

/** A confirmed booking from 09:00 to 10:00 on 6 May 2041, by clocks two hours ahead of UTC. */
export function aHappening({
  booking,
  ...rest
}: Partial<Omit<Happening, 'booking'>> & { booking?: Partial<Happening['booking']> } = {}): Happening {
  const period = { start: MIDNIGHT + 7 * HOUR, end: MIDNIGHT + 8 * HOUR };
  return {
    type: 'booking.confirmed',
    step: 'RoomBooked',
    site: 'north',
    offsetAt: () => 2 * HOUR,
    booking: { id: 'A1', hotelId: 'berlin', roomId: 'r1', status: 'confirmed', private: false, ...period, ...booking },
    ...rest,
  };
}

const oneOf = fc.constantFrom;
const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 3 });

const hourly = fc.integer({ min: -3, max: 4 }).map((hours) => MIDNIGHT + hours * HOUR);
const instant = fc.tuple(hourly, oneOf(0, 0, 0, 0, 1, -1, 48 * HOUR, -48 * HOUR)).map(([at, more]) => at + more);
const period = fc.tuple(instant, oneOf(1, 2, 3)).map(([start, hours]) => ({ start, end: start + hours * HOUR }));

const written = (at: number, form: string) => {
  if (form === '+02:00') return new Date(at + 2 * HOUR).toISOString().replace('Z', form);
  return new Date(at).toISOString().slice(0, { date: 10, wall: 23 }[form]);
};
const form = oneOf('wall', 'wall', 'date', 'Z', '+02:00');
const time = fc.tuple(instant, form).map((parts) => written(...parts));
const window = fc
  .tuple(period, oneOf('wall', 'Z', '+02:00'), oneOf(undefined, undefined, 'wall', 'Z'))
  .map(([{ start, end }, first, second = first]) => ({ start: written(start, first), end: written(end, second) }));

const text = oneOf('Straße', 'STRASSE', 'stra', 'Ｓｔ', 'ΟΔΟΣ', 'οδοσα');
const count = fc.integer({ min: 0, max: 5 });

const VALUES = {
  type: oneOf('booking.confirmed', 'booking.cancelled', 'booking.changed'),
  step: oneOf('RoomBooked', 'Relocated'),
  status: oneOf('confirmed', 'held'),
  hotelId: oneOf('b', 'be', 'rome'),
  roomId: oneOf('r', 'r1', 'r12', 's'),
  typeId: oneOf('hall', 'h'),
  capacity: count,
  bookingId: oneOf('A1', 'A1-1', 'A1-2', 'A12', 'B1-1'),
  start: time,
  end: time,
  time: window,
  minutes: oneOf(59, 60, 61, 120, 180),
  private: fc.boolean(),
  site: oneOf('north', 'n'),
  title: text,
  userId: oneOf('u', 'u1', 'v'),
  layout: oneOf('theatre', 'classroom', 'boardroom', 'banquet'),
  attendees: count,
  customer: text,
  paid: fc.boolean(),
  importance: oneOf('low', 'normal', 'high', 'top'),
} satisfies Record<FilterField, fc.Arbitrary<unknown>>;

function conditionOn(field: FilterField): fc.Arbitrary<[FilterField, unknown]> {
  const value: fc.Arbitrary<unknown> = VALUES[field];
  const list = fc.array(value, { minLength: 1, maxLength: 4 });
  const operators: readonly string[] = OPERATORS[FILTER_FIELDS[field].kind];
  const operands: Record<string, fc.Arbitrary<unknown>> = { in: list, ne: fc.oneof(value, list) };
  const pair = fc.oneof(...operators.map((operator) => fc.tuple(fc.constant(operator), operands[operator] ?? value)));
  const spelled = fc.array(pair, { minLength: 1, maxLength: 2 }).map((pairs) => Object.fromEntries(pairs));
  return fc.tuple(fc.constant(field), operators.includes('eq') ? fc.oneof(spelled, spelled, value) : spelled);
}

const FIELDS = Object.keys(FILTER_FIELDS) as FilterField[];

/** Fields that bear on each other, and a few at random. */
export const someFields: fc.Arbitrary<FilterField[]> = fc.oneof(
  oneOf<FilterField[]>(['start', 'end', 'time'], ['time', 'capacity'], ['roomId', 'userId'], ['bookingId']),
  { weight: 3, arbitrary: fc.uniqueArray(oneOf(...FIELDS), { minLength: 1, maxLength: 4 }) },
);

/** One or two, as a topic and a filter are. */
export function filtersOn(fields: readonly FilterField[]): fc.Arbitrary<Filter[]> {
  const one = fc
    .array(fc.oneof(...fields.map(conditionOn)), { minLength: 1, maxLength: 2 })
    .map((conditions) => filter.parse(Object.fromEntries(conditions)));
  return fc.array(one, { minLength: 1, maxLength: 2 });
}

const sections = maybe(fc.array(VALUES.roomId, { maxLength: 1 }));
const spread = <A, B>([a, b]: [A, B]) => ({ ...a, ...b });

export const happenings: fc.Arbitrary<Happening> = fc.record({
  type: VALUES.type,
  step: VALUES.step,
  typeId: maybe(VALUES.typeId),
  capacity: maybe(count),
  site: VALUES.site,
  title: maybe(text),
  customer: maybe(text),
  offsetAt: oneOf<Happening['offsetAt']>(
    () => 0,
    () => 2 * HOUR,
    () => -HOUR,
    (at) => (at < MIDNIGHT + HOUR ? 2 * HOUR : 0),
  ),
  was: fc.oneof(
    fc.constant(undefined),
    fc.tuple(period, fc.record({ roomId: maybe(VALUES.roomId), sections })).map(spread),
  ),
  booking: fc
    .tuple(
      period,
      fc.record({
        id: VALUES.bookingId,
        hotelId: VALUES.hotelId,
        roomId: VALUES.roomId,
        status: VALUES.status,
        private: VALUES.private,
        sections,
        bookedBy: maybe(VALUES.userId),
        bookedFor: maybe(VALUES.userId),
        layout: maybe(VALUES.layout),
        attendees: maybe(count),
        paid: maybe(VALUES.paid),
        importance: maybe(VALUES.importance),
      }),
    )
    .map(spread),
});
