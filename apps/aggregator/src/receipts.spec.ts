import type { Message } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { Receipts } from './receipts.js';

const receipt = (decision: number, to: number, ...tickets: number[]): Message => ({
  from: { partition: 0, decision },
  to,
  body: { type: 'Committed', tickets },
});

test('the receipts for one partition leave as one, under the last decision, and other messages are not held', async () => {
  const sent: Message[] = [];
  const receipts = new Receipts((messages) => sent.push(...messages));
  const release: Message = { ...receipt(4, 1), body: { type: 'Release', ticket: 9, keys: ['alder'] } };

  const taken = [receipt(1, 1, 7), receipt(2, 2, 7), receipt(3, 1, 8), release].map((each) => receipts.take(each));

  expect(taken).toEqual([true, true, true, false]);
  await expect.poll(() => sent).toEqual([receipt(3, 1, 7, 8), receipt(2, 2, 7)]);
});
