import { MAX_SCREENS, PAIRING_MINUTES, type ScreenTerms } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { aHotel, MINUTE } from '../testing/chain.js';

function givenASign() {
  const chain = givenAlder();
  const add = (kind: ScreenTerms['kind'], roomId?: string, hotelId = 'berlin') =>
    chain.result({ type: 'AddScreen', terms: { kind, hotelId, roomId, name: 'Tablet' } });
  add('door', 'alder');
  const { screens } = chain.stateOf('directory').directory;
  const [screenId = ''] = screens.keys();
  const pair = () => chain.result({ type: 'PairScreen', screenId });
  const revoke = () => chain.result({ type: 'RevokeScreen', screenId });
  return { chain, screens, screenId, add, pair, revoke };
}

test('a door sign has a room, and no other screen does', () => {
  const { add } = givenASign();

  expect([add('door'), add('lobby', 'alder'), add('kiosk', 'alder')]).toEqual(Array(3).fill('needs-a-room'));
  expect([add('door', 'alder'), add('lobby'), add('kiosk')]).toEqual(Array(3).fill('accepted'));
});

test("its room must be in service, and its hotel's own", () => {
  const { chain, add } = givenASign();
  chain.settle({ type: 'CreateHotel', hotel: aHotel('oslo') });
  chain.settle({ type: 'RetireRoom', roomId: 'birch' });

  expect([add('door', 'birch'), add('door', 'alder', 'oslo'), add('lobby', undefined, 'rome')]).toEqual([
    'retired',
    'not-found',
    'not-found',
  ]);
});

test('a code works once', () => {
  const { chain, screens, screenId, pair } = givenASign();
  chain.now += PAIRING_MINUTES * MINUTE;

  expect([pair(), pair()]).toEqual(['accepted', 'code-spent']);
  expect(screens.get(screenId)?.pairedAt).toBe(chain.now);
});

test('a code expires', () => {
  const { chain, pair } = givenASign();
  chain.now += PAIRING_MINUTES * MINUTE + 1;

  expect(pair()).toBe('code-spent');
});

test('a revoked screen cannot be paired, and is remembered', () => {
  const { screens, screenId, pair, revoke } = givenASign();

  expect([revoke(), pair(), revoke()]).toEqual(['accepted', 'code-spent', 'not-found']);
  expect(screens.get(screenId)?.revoked).toBe(true);
});

test('a hotel has a limited number, without those that are revoked', () => {
  const { screens, screenId, add, revoke } = givenASign();
  for (let count = 1; count < MAX_SCREENS; count++) screens.set(`sign-${count}`, screens.get(screenId)!);

  expect([add('lobby'), revoke(), add('lobby')]).toEqual(['too-many-screens', 'accepted', 'accepted']);
});
