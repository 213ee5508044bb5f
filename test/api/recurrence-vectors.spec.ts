import { expect, test } from 'vitest';
import { readVectors } from '../../apps/site/src/series/testing/vectors.js';
import { book, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain({ sites: 1 });

test('the published rules that have a zone and an end are booked as published', async (context) => {
  const vectors = (await readVectors(context)).filter(
    ({ zone, complete, confirmedBy }) => zone && complete && confirmedBy.length > 0,
  );

  expect(vectors.length).toBeGreaterThan(0);
  for (const { id, zone, dtstart, rule, expected } of vectors) {
    await chain.system.addHotel(id, [id], zone!);
    await book(chain.admin, { roomId: id, start: dtstart, end: `${dtstart.slice(0, 14)}30`, rrule: rule });

    const starts = (await chain.system.sites[0].list('/bookings', { roomId: id })).map(({ start }) => start);
    expect.soft(starts, `${id} ${rule}`).toEqual(expected.map((time) => time.replace('Z', '+00:00')));
  }
});
