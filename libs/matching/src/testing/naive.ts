// The manual's rules, read straight from a filter. It shares no code with what it checks.
import { type Filter, FILTER_FIELDS, type FilterField, type Period, SIGHTS, type Sight } from '@roomlog/contracts';
import type { Happening } from '../happening.js';

const caseless = (text: string) => text.normalize('NFKC').toLowerCase().replaceAll('ß', 'ss').replaceAll('ς', 'σ');

function valuesOf({ booking, was, ...step }: Happening): Record<FilterField, unknown[]> {
  return {
    type: [step.type],
    step: [step.step],
    status: [booking.status],
    hotelId: [booking.hotelId],
    roomId: [booking.roomId, booking.sections, was?.roomId, was?.sections].flat(),
    typeId: [step.typeId],
    capacity: [step.capacity],
    bookingId: [booking.id, booking.id.split('-')[0]],
    start: [booking.start],
    end: [booking.end],
    time: [booking, was],
    minutes: [(booking.end - booking.start) / 60_000],
    private: [booking.private],
    site: [step.site],
    title: [step.title],
    userId: [booking.bookedBy, booking.bookedFor],
    layout: [booking.layout],
    attendees: [booking.attendees],
    customer: [step.customer],
    paid: [booking.paid === true],
    importance: [booking.importance ?? 'normal'],
  };
}

function holds(field: FilterField, operator: string, operand: unknown, values: unknown[], happening: Happening) {
  const { kind } = FILTER_FIELDS[field];
  const read = (value: unknown) => (kind === 'text' ? caseless(value as string) : value);
  const isListed = (value: unknown) => [operand].flat().some((listed) => read(listed) === read(value));
  const past = (value: unknown, bound: unknown): number => {
    if (typeof bound !== 'string') return Number(value) - Number(bound);
    if (/T.*[Z+-]/.test(bound)) return Number(value) - Date.parse(bound);
    const shown = Number(value) + happening.offsetAt(Number(value));
    return shown - Date.parse(bound.length === 10 ? `${bound}T00:00Z` : `${bound}Z`);
  };
  const tests: Record<string, (value: unknown) => boolean> = {
    eq: isListed,
    in: isListed,
    prefix: (value) => String(read(value)).startsWith(String(read(operand))),
    lt: (value) => past(value, operand) < 0,
    lte: (value) => past(value, operand) <= 0,
    gt: (value) => past(value, operand) > 0,
    gte: (value) => past(value, operand) >= 0,
    overlaps: (value) => {
      const [period, { start, end }] = [value as Period, operand as Record<'start' | 'end', string>];
      return past(period.start, end) < 0 && past(period.end, start) > 0;
    },
  };
  return operator === 'ne' ? !values.some(isListed) : values.some(tests[operator]!);
}

export function naivelyMatches(filters: readonly Filter[], happening: Happening, sight: Sight = 'all'): boolean {
  const values = valuesOf(happening);
  return filters.every((filter) =>
    (Object.entries(filter) as [FilterField, unknown][]).every(([field, condition]) => {
      if (SIGHTS.indexOf(FILTER_FIELDS[field].sight) > SIGHTS.indexOf(sight)) return false;
      const known = values[field].filter((value) => value !== undefined);
      return Object.entries(typeof condition === 'object' ? condition! : { eq: condition }).every(
        ([operator, operand]) => holds(field, operator, operand, known, happening),
      );
    }),
  );
}
