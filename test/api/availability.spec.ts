import type { Alternative } from '@roomlog/contracts';
import { beforeAll, describe, expect, test } from 'vitest';
import { askFor, book, freshDay, listed, problemOf, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain({ sites: 1 });
const free = (query: object) => listed(chain.admin, '/availability', query);

beforeAll(async () => {
  const rooms = [
    { id: 'wanted' },
    { id: 'twin' },
    { id: 'small', capacity: 4 },
    { id: 'hall', typeId: 'hall', capacity: 200 },
    { id: 'booth', typeId: 'booth', capacity: 2 },
    { id: 'closed' },
  ];
  await chain.system.addHotel('oslo', rooms, 'Europe/Oslo');
  await chain.admin.delete('/rooms/closed').expect(200);
});

describe('an enquiry', () => {
  test('gives the rooms that are free for the whole period', async () => {
    const day = freshDay();
    const { id } = await book(chain.admin, day('09:00', '12:00'));
    await book(chain.admin, { roomId: 'birch', ...day('12:00', '13:00') });

    expect(await free({ hotelId: 'berlin', ...day('11:59', '12:00') })).toEqual(['birch', 'cedar']);
    expect(await free({ hotelId: 'berlin', ...day('08:00', '14:00') })).toEqual(['cedar']);
    await chain.admin.delete(`/bookings/${id}`).expect(200);
    expect(await free({ hotelId: 'berlin', ...day('08:00', '14:00') })).toEqual(['alder', 'cedar']);
  });

  test('filters by type and seats, and leaves out what is retired', async () => {
    const query = { hotelId: 'oslo', ...freshDay()('09:00', '10:00') };

    expect(await free({ ...query, typeId: 'meeting' })).toEqual(['small', 'twin', 'wanted']);
    expect(await free({ ...query, capacity: 10 })).toEqual(['hall', 'twin', 'wanted']);
    expect(await free({ ...query, capacity: 10, limit: 1, cursor: 'hall' })).toEqual(['twin']);
  });

  test("across the chain is in each hotel's own time, unless it has an offset", async () => {
    const day = freshDay();
    for (const roomId of ['alder', 'fuji']) await book(chain.admin, { roomId, ...day('09:00', '10:00') });
    const ofTheTwo = async (period: object) => (await free(period)).filter((id) => id === 'alder' || id === 'fuji');

    expect(await ofTheTwo(day('09:00', '10:00'))).toEqual([]);
    expect(await ofTheTwo(day('09:00+09:00', '10:00+09:00'))).toEqual(['alder']);
  });
});

describe('the loser of a race', () => {
  const shown = ({ roomId, start }: Alternative) => `${roomId} ${start.slice(11, 16)}`;

  test('is offered comparable rooms and the nearest times, and can book each', async () => {
    const day = freshDay();
    await book(chain.admin, { roomId: 'wanted', ...day('09:00', '12:00') });
    await book(chain.admin, { roomId: 'wanted', ...day('12:30', '13:00') });

    const { alternatives } = (await askFor(chain.admin, { roomId: 'wanted', ...day('11:00', '12:00') })).body;

    expect(alternatives.map(shown)).toEqual([
      'twin 11:00',
      'hall 11:00',
      'small 11:00',
      'wanted 13:00',
      'wanted 08:00',
    ]);
    for (const { roomId, start, end } of alternatives) await book(chain.admin, { roomId, start, end });
    const again = await askFor(chain.admin, { roomId: 'wanted', ...day('11:00', '12:00') });
    expect(again.body.alternatives.map(shown)).toEqual(['wanted 14:00', 'wanted 07:00']);
  });

  test('is not offered the past', async () => {
    const inHours = (count: number) => new Date(Date.now() + count * 3_600_000).toISOString();
    const period = { roomId: 'fuji', start: inHours(1), end: inHours(4) };
    const { end } = await book(chain.admin, period);

    expect((await askFor(chain.admin, period)).body.alternatives).toMatchObject([{ start: end }]);
  });

  test('who was moving a booking is offered times that count its own slot as free', async () => {
    const day = freshDay();
    await book(chain.admin, { roomId: 'fuji', ...day('11:00', '15:00') });
    const { id } = await book(chain.admin, { roomId: 'fuji', ...day('08:30', '10:30') });

    const refusal = await chain.admin.patch(`/bookings/${id}`).send(day('10:00', '12:00'));

    expect(await problemOf(refusal)).toBe('409 room-taken');
    expect(refusal.body.alternatives.map(shown)).toEqual(['fuji 09:00', 'fuji 15:00']);
    const [{ start, end }] = refusal.body.alternatives;
    await chain.admin.patch(`/bookings/${id}`).send({ start, end }).expect(200);
  });
});
