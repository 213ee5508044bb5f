import { expect, test } from 'vitest';
import { takeIn } from './intake.js';
import { aBooking } from './testing/running-aggregator.js';

const booking = aBooking(9);
const json = (value: unknown) => Buffer.from(JSON.stringify(value));
const take = (value: Buffer) => takeIn({ offset: 7, time: 1000, key: 'Heron', value }, 3);
const reply = { from: { partition: 3, decision: 1 }, to: 0, body: { type: 'Reply', decision: 1 } };
const hotel = { type: 'ConfigureHotel', hotelId: 'berlin', timeZone: 'Europe/Heron' };

test('parts a command from its personal data', () => {
  const { content, personal } = take(json(booking));

  expect(content).toMatchObject({ command: { id: booking.id, request: booking.request } });
  expect(JSON.stringify(content)).not.toContain('Heron');
  expect(personal).toEqual({ title: 'Project Heron' });
});

test.each([
  ['nothing', Buffer.alloc(0), 'unreadable'],
  ['bytes that are not UTF-8', Buffer.from('"Heron\xff"', 'latin1'), 'unreadable'],
  ['broken JSON', Buffer.from('{"title": Heron'), 'unreadable'],
  ['null', json(null), 'unreadable'],
  ['a list', json(['Heron']), 'unreadable'],
  ['a deep nest', Buffer.from('['.repeat(30_000) + ']'.repeat(30_000)), 'unreadable'],
  ['a newer format', json({ ...booking, v: 2 }), 'unreadable'],
  ['an unknown request', json({ ...booking, request: { type: 'Heron' } }), 'unreadable'],
  ['a name as a key', json({ ...booking, Heron: 1 }), 'unreadable'],
  ['a name as a personal key', json({ ...booking, personal: { Heron: 1 } }), 'unreadable'],
  ['a title in the request', json({ ...booking, request: { ...booking.request, title: 'Heron' } }), 'unreadable'],
  ['a name as the actor', json({ ...booking, actor: 'Ms Heron' }), 'unreadable'],
  ['a booking without a title', json(aBooking(9, { customer: { name: 'Heron' } })), 'unreadable'],
  ["another request's personal field", json(aBooking(9, { title: 'x', username: 'Heron' })), 'unreadable'],
  ['a broken message', json({ v: 1, message: 'Heron' }), 'unreadable'],
  ['a message from no partition', json({ v: 1, message: reply }), 'unreadable'],
  [
    'a zone that no booking could be decided in',
    json({ v: 1, message: { ...reply, from: { partition: 0, decision: 1 }, body: hotel } }),
    'unreadable',
  ],
  ['too much', json(aBooking(9, { title: 'Heron'.repeat(60_000) })), 'oversized'],
])('refuses %s, and keeps none of its text', (_, value, reason) => {
  const intake = take(value);

  expect(intake).toMatchObject({ offset: 7, time: 1000, content: { unusable: { reason } } });
  expect(JSON.stringify(intake)).not.toContain('Heron');
});
