import { MAX_PHOTOS } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { aChain, type Chain } from '../testing/chain.js';
import { refused, resultOf } from '../testing/requests.js';

const add = (photoId: string) => ({ type: 'AddRoomPhoto', roomId: 'alder', photoId }) as const;
const remove = (photoId: string) => ({ type: 'RemoveRoomPhoto', roomId: 'alder', photoId }) as const;
const alder = (chain: Chain) => chain.stateOf('directory').directory.rooms.get('alder');

test('a photo takes effect at once, names its value, and outlasts other changes', () => {
  const chain = aChain();

  const [first, second] = [chain.ask(add('a')), chain.ask(add('b'))];
  chain.settle({ type: 'ChangeRoom', roomId: 'alder', changes: { name: 'Renamed' } });

  expect([first, second].map(resultOf)).toEqual(['accepted', 'accepted']);
  expect(alder(chain)?.photos).toEqual([
    { id: 'a', value: first.value },
    { id: 'b', value: second.value },
  ]);
});

test('a full room takes a picture that it already has, and another only after a removal', () => {
  const chain = aChain();
  for (let photo = 0; photo < MAX_PHOTOS; photo++) chain.ask(add(`p${photo}`));

  expect(resultOf(chain.ask(add('p0')))).toBe('accepted');
  expect(chain.ask(add('more'))).toMatchObject({ outcome: refused({ reason: 'too-many-photos' }), value: undefined });
  chain.ask(remove('p1'));
  chain.ask(add('more'));

  expect(
    alder(chain)
      ?.photos?.map(({ id }) => id)
      .join(),
  ).toBe('p0,p2,p3,p4,p5,p6,p7,more');
  expect(chain.ask(remove('p1')).outcome).toMatchObject(refused({ reason: 'not-found', subject: 'photo' }));
});

test('a room takes no photo while a change that would drop it is pending, nor once it is retired', () => {
  const chain = aChain();
  chain.ask({ type: 'RetireRoom', roomId: 'alder' });

  expect(resultOf(chain.ask(add('a')))).toBe('change-in-progress');
  chain.deliverAll();
  expect(resultOf(chain.ask(add('a')))).toBe('retired');
});
