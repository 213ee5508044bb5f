import type { Command } from '@roomlog/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { aChain, may, MINUTE, type Chain } from '../testing/chain.js';
import { expectToFoldAgain } from '../testing/folding.js';
import { book, cancel, change } from '../testing/requests.js';
import { unansweredMessages } from './state.js';

const step = fc.record({
  type: fc.constantFrom('book', 'book', 'move', 'cancel', 'resize', 'retire', 'user', 'retry', 'post', 'lose', 'wait'),
  roomId: fc.constantFrom('alder', 'birch', 'cedar'),
  hour: fc.nat(30),
  pick: fc.nat(1000),
});
const steps = fc.array(step, { maxLength: 80, size: 'max' });

function play(script: typeof steps extends fc.Arbitrary<infer Steps> ? Steps : never): Chain {
  const chain = aChain();
  const sent: Command[] = [];
  for (const { type, roomId, hour, pick } of script) {
    const ask = (request: Command['request']) => {
      sent.push(chain.command(request, { remember: pick % 2 === 0 }));
      chain.submit(sent.at(-1)!);
    };
    const any = <Item>(items: Item[]) => items[pick % items.length];
    const booking = any([...chain.stateOf(roomId).bookings.all().values()]);
    const period = { start: may(1, hour), end: may(1, hour + 1 + (pick % 3)) };
    if (type === 'book') ask(book(period.start, period.end, { roomId }));
    if (type === 'move' && booking) ask(change(booking, period));
    if (type === 'cancel' && booking) ask(cancel(booking));
    if (type === 'resize') ask({ type: 'ChangeRoom', roomId, changes: { capacity: pick + 1 } });
    if (type === 'retire') ask({ type: 'RetireRoom', roomId });
    if (type === 'user') ask({ type: 'CreateUser', usernameHash: `user${hour}`, roles: [] });
    if (type === 'retry' && sent.length > 0) chain.submit(any(sent)!);
    // It stays in the post, so messages are repeated as well as reordered.
    if (type === 'post' && chain.post.length > 0) chain.deliver(any(chain.post)!);
    if (type === 'lose') chain.post.shift();
    if (type === 'wait') chain.now += (pick - 50) * MINUTE;
  }
  return chain;
}

test('the stored decisions, or a snapshot and the rest of them, fold to the state that made them', () => {
  fc.assert(
    fc.property(steps, fc.nat(), (script, cut) => expectToFoldAgain(play(script), cut)),
    { seed: 3, numRuns: 60 },
  );
});

test('whatever happens to the post, the directory and the rooms agree in the end', () => {
  const property = fc.property(steps, (script) => {
    const chain = play(script);
    const { directory, pending } = chain.stateOf('directory');

    chain.post.push(...unansweredMessages(chain.stateOf('directory')));
    chain.deliverAll();

    expect(pending.size).toBe(0);
    for (const { id, hotelId, capacity, retired } of directory.rooms.values()) {
      expect(chain.stateOf(id).rooms.get(id)?.rules.settings).toEqual({ hotelId, capacity, retired });
    }
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
});
