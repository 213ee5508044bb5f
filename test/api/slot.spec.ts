import { expect, test } from 'vitest';
import { askFor, book, freshDay, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain();

test('checking a slot tells what a booking would be told, and holds nothing', async () => {
  const day = freshDay();
  const { id, roomId } = await book(chain.admin, day('09:00', '10:00'));
  const check = async (query: object) =>
    (
      await chain.admin
        .get('/availability/slot')
        .query({ roomId, ...query })
        .expect(200)
    ).body;

  const { clash, alternatives } = (await askFor(chain.admin, day('09:30', '10:30')).expect(409)).body;
  expect(await check(day('09:30', '10:30'))).toEqual({ clash, alternatives });
  expect(await check({ ...day('09:30', '10:30'), bookingId: id })).toEqual({ clash: null, alternatives: [] });
  expect(await check(day('10:00', '11:00'))).toEqual({ clash: null, alternatives: [] });
  await askFor(chain.admin, day('10:00', '11:00')).expect(201);
});
