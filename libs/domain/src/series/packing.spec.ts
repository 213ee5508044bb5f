import type { BookingEvent } from '@roomlog/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { may } from '../testing/chain.js';
import { book, everyDays } from '../testing/requests.js';
import { pack, unpack } from './packing.js';

test('a series is stored as one event beside its pattern', () => {
  const { outcome } = givenAlder().ask(book(may(5), may(6), { repeat: everyDays(7, may(5), 52) }));

  expect(outcome).toMatchObject({ events: [{ type: 'SeriesBooked' }, { repeats: { length: 51 } }] });
});

test('packed events are read back as they were, in order', () => {
  const usual = givenAlder().booking(book(may(5), may(6)));
  const period = fc.record({ start: fc.nat(2), end: fc.nat(2) });
  const oddity = fc.constantFrom({}, {}, {}, { private: true }, { seriesId: 'B000002' }, { seriesId: undefined });
  const event = fc
    .tuple(fc.nat(5), period, fc.option(period, { nil: undefined }), oddity)
    .map(([number, times, was, odd]): BookingEvent => {
      const booking = { ...usual, ...times, version: number, seriesId: 'B000001', ...odd };
      const id = booking.seriesId ? `${booking.seriesId}-${number}` : `B00001${number}`;
      return { type: 'BookingChanged', booking: { ...booking, id }, was, overrode: number ? undefined : ['closed'] };
    });

  const property = fc.property(fc.array(event, { maxLength: 30, size: 'max' }), (events) => {
    expect(unpack(JSON.parse(JSON.stringify(pack(events))))).toEqual(events);
  });
  fc.assert(property, { seed: 6 });
});
