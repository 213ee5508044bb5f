import { z } from 'zod';
import { bookingStatus, importance, title } from './booking.js';
import { MAX_FILTER_VALUES, MAX_PATTERN_COUNT, MAX_PATTERN_DAYS, type FilterField } from './filter-fields.js';
import { noticeType } from './http/booking-views.js';
import { layoutName } from './layouts.js';
import { bookingStep } from './steps.js';
import { id, name } from './text.js';

/** Without an offset, it is compared with the clocks of each booking's own hotel. */
export const filterTime = z.union(
  [
    z.iso.datetime({ local: true, offset: true }),
    z.iso.datetime({ offset: true, precision: z.TimePrecision.Minute }),
    z.iso.date(),
  ],
  {
    error: 'must be a time such as 2031-05-06T09:00, with or without an offset',
  },
);

const listOf = <Value>(value: z.ZodType<Value>): z.ZodArray<z.ZodType<Value>> =>
  z.array(value).min(1).max(MAX_FILTER_VALUES);

interface Choices<Value> {
  eq: z.ZodType<Value>;
  ne: z.ZodType<Value | Value[]>;
  in: z.ZodType<Value[]>;
}

const choices = <Value>(value: z.ZodType<Value>): Choices<Value> => ({
  eq: value,
  ne: z.union([value, listOf(value)]),
  in: listOf(value),
});

const bounds = <Value extends z.ZodType>(value: Value): Record<'lt' | 'lte' | 'gt' | 'gte', Value> => ({
  lt: value,
  lte: value,
  gt: value,
  gte: value,
});

type Conditions<Shape extends z.ZodRawShape> = Partial<{ [Key in keyof Shape]: z.infer<Shape[Key]> }>;

function conditions<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<Conditions<Shape>> {
  return z
    .strictObject(shape)
    .partial()
    .refine((given) => Object.keys(given).length > 0, 'must hold an operator') as z.ZodType<Conditions<Shape>>;
}

/** A bare value stands for `eq`. */
function field<Value, More extends z.ZodRawShape>(
  value: z.ZodType<Value>,
  more: More,
): z.ZodType<Value | Conditions<Pick<Choices<Value>, keyof Choices<Value>> & More>> {
  return z.union([value, conditions({ ...choices(value), ...more })]);
}

const whole = z.int().min(0);
const anId = field(id, { prefix: id });
const aNumber = field(whole, bounds(whole));
const aFlag = z.union([z.boolean(), z.strictObject({ eq: z.boolean() })]);

/** All of its conditions must hold. */
export const filter = z
  .strictObject({
    type: field(noticeType, {}),
    step: field(bookingStep, {}),
    status: field(bookingStatus, {}),
    hotelId: anId,
    roomId: anId,
    typeId: anId,
    capacity: aNumber,
    bookingId: anId,
    start: conditions(bounds(filterTime)),
    end: conditions(bounds(filterTime)),
    time: z.strictObject({ overlaps: z.strictObject({ start: filterTime, end: filterTime }) }),
    minutes: aNumber,
    private: aFlag,
    site: anId,
    title: field(title, { prefix: title }),
    userId: anId,
    layout: field(layoutName, {}),
    attendees: aNumber,
    customer: field(name, { prefix: name }),
    paid: aFlag,
    importance: field(importance, {}),
  } satisfies Record<FilterField, z.ZodType>)
  .partial()
  .meta({ id: 'Filter' });
export type Filter = z.infer<typeof filter>;

const tie = {
  per: z.enum(['booking', 'room']),
  withinMinutes: z
    .number()
    .positive()
    .max(MAX_PATTERN_DAYS * 24 * 60, `must be at most ${MAX_PATTERN_DAYS} days`),
};

export const pattern = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.enum(['then', 'without']), first: filter, second: filter, ...tie }),
  z.strictObject({ kind: z.literal('times'), of: filter, count: z.int().min(2).max(MAX_PATTERN_COUNT), ...tie }),
]);
export type Pattern = z.infer<typeof pattern>;
