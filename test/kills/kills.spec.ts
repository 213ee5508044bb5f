import { expect, test } from 'vitest';
import { killOften } from './kills.js';

test(
  'kill -9 at random moments loses nothing, doubles nothing and locks nobody out',
  { timeout: 240_000 },
  async () => {
    const tally = await killOften(5, Number(process.env.ROOMLOG_SEED ?? 1));

    expect(tally.kills).toMatchObject({ 'first start': 1, 'first admin': 1 });
    expect(tally.bookings).toBeGreaterThan(20);
  },
);
