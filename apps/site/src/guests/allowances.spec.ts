import { expect, test } from 'vitest';
import type { Addresses } from '../subscriptions/addresses.js';
import { Allowances, MAILS_AN_HOUR } from './allowances.js';

const addresses = { guestAt: (address: string) => address } as Addresses;

async function granted(count: number, ask: (index: number) => Promise<void>): Promise<number> {
  const results = await Promise.allSettled(Array.from({ length: count }, (_, index) => ask(index)));
  return results.filter(({ status }) => status === 'fulfilled').length;
}

test("one caller cannot use up a hotel's allowance, and one hotel's guests not another's", async () => {
  const allowances = new Allowances(addresses);
  const { caller, hotel } = MAILS_AN_HOUR;

  expect(await granted(2 * hotel, (n) => allowances.mail('192.0.2.1', `a${n}@guests.example`, 'berlin'))).toBe(caller);
  expect(await granted(hotel, (n) => allowances.mail(`2001:db8:${n}::1`, `b${n}@guests.example`, 'berlin'))).toBe(
    hotel - caller,
  );
  expect(await granted(1, () => allowances.mail('::ffff:192.0.2.1', 'c@guests.example', 'tokyo'))).toBe(0);
  expect(await granted(1, () => allowances.mail('192.0.2.2', 'c@guests.example', 'tokyo'))).toBe(1);
});
