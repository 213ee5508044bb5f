import { MAX_FLOORS, type RequestOf, type Shape } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { eventsOf } from '../outcome.js';
import { givenAlder } from '../testing/alder.js';
import { aHotel, aRoom } from '../testing/chain.js';

const outlines = (...roomIds: string[]): Shape[] =>
  roomIds.map((roomId) => ({
    roomId,
    corners: [
      [0, 0],
      [500, 0],
      [0, 500],
    ],
  }));

const create = (hotelId: string) => ({ type: 'CreateFloor', hotelId, terms: { name: 'Ground', level: 0 } }) as const;

function givenAFloor() {
  const chain = givenAlder();
  chain.settle({ type: 'CreateHotel', hotel: aHotel('oslo') });
  chain.ask(create('berlin'));
  const { floors } = chain.stateOf('directory').directory;
  const [floorId = ''] = floors.keys();
  const change = (changes: RequestOf<'ChangeFloor'>['changes'], ifVersion?: number) =>
    chain.result({ type: 'ChangeFloor', floorId, ifVersion, changes });
  const upload = (id: string) => chain.ask({ type: 'SetFloorPlan', floorId, plan: { id, width: 800, height: 600 } });
  return { chain, floors, floorId, change, upload, floor: () => floors.get(floorId)! };
}

test('a floor needs a hotel in service, and each hotel has a limited number', () => {
  const { chain } = givenAFloor();
  for (let count = 1; count < MAX_FLOORS; count++) chain.ask(create('berlin'));

  expect(['berlin', 'oslo', 'rome'].map((id) => chain.result(create(id)))).toEqual([
    'too-many-floors',
    'accepted',
    'not-found',
  ]);
  chain.settle({ type: 'RetireHotel', hotelId: 'oslo' });
  expect(chain.result(create('oslo'))).toBe('retired');
});

test("only the hotel's own rooms are drawn, each once", () => {
  const { chain, change, floor } = givenAFloor();
  chain.settle({ type: 'CreateRoom', room: { ...aRoom('fjord'), hotelId: 'oslo' } });

  const drawings = [['alder', 'birch'], ['alder', 'alder'], ['fjord'], ['oak']];
  expect(drawings.map((ids) => change({ shapes: outlines(...ids) }))).toEqual([
    'accepted',
    'drawn-twice',
    'not-found',
    'not-found',
  ]);
  expect(floor().shapes).toEqual(outlines('alder', 'birch'));
});

test('a retired room may keep its outline', () => {
  const { chain, change } = givenAFloor();

  expect(chain.settle({ type: 'RetireRoom', roomId: 'birch' })?.status).toBe('accepted');
  expect(change({ shapes: outlines('alder', 'birch') })).toBe('accepted');
});

test('the second of two editors is refused', () => {
  const { change, floor } = givenAFloor();

  expect([change({ name: 'Lobby' }, 1), change({ name: 'Foyer' }, 1)]).toEqual(['accepted', 'stale-version']);
  expect(floor()).toMatchObject({ name: 'Lobby', level: 0, version: 2 });
});

test('a new plan keeps the outlines, and only the one that it replaces can be erased', () => {
  const { chain, change, upload, floor } = givenAFloor();
  change({ shapes: outlines('alder') });
  upload('sketch');
  const old = floor().plan!.value;

  expect(eventsOf(upload('print'))).toMatchObject([{ dropped: old, floor: { shapes: outlines('alder') } }]);
  const erase = (value: string) =>
    chain.result({ type: 'EraseValues', key: 'directory', values: [value], cause: 'stray' });
  expect([erase(floor().plan!.value), erase(old)]).toEqual(['not-erasable', 'accepted']);
});

test('a floor that is removed drops its plan, and is known no more', () => {
  const { chain, floors, floorId, change, upload, floor } = givenAFloor();
  upload('sketch');
  const dropped = floor().plan!.value;

  expect(eventsOf(chain.ask({ type: 'RemoveFloor', floorId }))).toMatchObject([{ type: 'FloorRemoved', dropped }]);
  expect([floors.size, change({ level: 1 })]).toEqual([0, 'not-found']);
});
