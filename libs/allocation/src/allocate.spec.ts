import { describe, expect, test } from 'vitest';
import { allocate } from './allocate.js';
import type { Conference } from './conference.js';
import { anOffer, MINUTE, minutes, plainRooms } from './testing/conferences.js';

const [NINE, TEN, ELEVEN] = [0, 1, 2];
const at = (...slots: number[]) => ({ kind: 0, slots });
const given = (conference: Partial<Conference>) =>
  allocate({
    rooms: plainRooms(3),
    slots: [minutes(0, 60), minutes(60, 120), minutes(120, 180)],
    kinds: [{ offers: [anOffer(0), anOffer(1), anOffer(2)] }],
    sessions: [],
    ...conference,
  });

test('an empty conference takes no room', () => {
  expect(given({})).toEqual({ placed: [], unplaced: [], roomsUsed: 0 });
});

test('a session gets the closest fit, and then its first candidate', () => {
  const offers = [anOffer(0, { seats: 200 }), anOffer(1, { seats: 20 })];
  const kinds = [{ offers, refused: new Map([[NINE, [1]]]) }];

  expect(given({ kinds, sessions: [at(NINE, ELEVEN, TEN)] }).placed).toEqual([{ session: 0, slot: ELEVEN, room: 1 }]);
});

test('meetings that are to be spread each get their closest fit', () => {
  const large = anOffer(0, { seats: 200 });
  const kinds = [{ offers: [large, anOffer(1, { seats: 20 })] }, { offers: [large] }];

  const { placed } = given({ kinds, sessions: [{ kind: 1, slots: [NINE] }, at(TEN)], spread: true });

  expect(placed.map(({ room }) => room)).toEqual([0, 1]);
});

test('one large room is preferred to a large and a small one', () => {
  const large = anOffer(0, { seats: 200 });
  const kinds = [{ offers: [large, anOffer(1, { seats: 20 })] }, { offers: [large] }];

  const { placed } = given({ kinds, sessions: [at(NINE), { kind: 1, slots: [NINE, TEN, ELEVEN] }] });

  expect(placed).toEqual([
    { session: 0, slot: NINE, room: 0 },
    { session: 1, slot: TEN, room: 0 },
  ]);
});

test.each([
  [30, 2],
  [31, 1],
])('30 minutes of tear-down and %i of set-up let %i sessions lie an hour apart', (setup, count) => {
  const kinds = [{ offers: [anOffer(0, { setup: setup * MINUTE, teardown: 30 * MINUTE })] }];

  expect(given({ kinds, sessions: [at(NINE), at(ELEVEN)] }).placed).toHaveLength(count);
});

test.each([
  ['west', 'east', 2],
  ['west', 'west-hall', 1],
  ['east', 'west-hall', 2],
  ['east-hall', 'west-hall', 1],
])('%s and %s hold %i sessions at once', (one, other, count) => {
  const rooms = [
    { id: 'west' },
    { id: 'east' },
    { id: 'west-hall', sections: ['west', 'middle'] },
    { id: 'east-hall', sections: ['middle', 'east'] },
  ];
  const offers = [one, other].map((name) => anOffer(rooms.findIndex(({ id }) => id === name)));

  expect(given({ rooms, kinds: [{ offers }], sessions: [at(NINE), at(NINE)] }).placed).toHaveLength(count);
});

describe('an unplaced session is told', () => {
  test('that no room suits it', () => {
    const kinds = [{ offers: [anOffer(0)], refused: new Map([[NINE, [0]]]) }];

    expect(given({ kinds, sessions: [at(NINE)] }).unplaced).toEqual([
      { session: 0, reasons: [{ reason: 'no-room-suits' }] },
    ]);
  });

  test('what stands in the way in each of its slots', () => {
    const { unplaced } = given({
      kinds: [{ offers: [anOffer(0)] }, { offers: [anOffer(0, { seats: 80 })] }],
      sessions: [
        at(NINE),
        at(ELEVEN),
        { kind: 1, slots: [NINE, TEN, ELEVEN], equipment: [{ id: 'projector', count: 2 }] },
      ],
      apart: [[0, 2]],
      stock: [{ id: 'projector', count: 3, used: [{ ...minutes(90, 100), count: 2 }] }],
    });

    expect(unplaced).toEqual([
      {
        session: 2,
        reasons: [
          { reason: 'must-not-coincide', slots: [NINE], sessions: [0] },
          { reason: 'equipment-runs-out', slots: [TEN], equipment: ['projector'] },
          { reason: 'rooms-taken', slots: [ELEVEN], sessions: [1] },
        ],
      },
    ]);
  });

  test('that the hotel has none of its equipment', () => {
    const { unplaced } = given({ sessions: [{ ...at(NINE), equipment: [{ id: 'piano', count: 1 }] }] });

    expect(unplaced[0]?.reasons).toEqual([{ reason: 'equipment-runs-out', slots: [NINE], equipment: ['piano'] }]);
  });
});

test.each<[string, Partial<Conference>]>([
  ['There is no slot 7', { sessions: [at(7)] }],
  ['There is no kind 7', { sessions: [{ kind: 7, slots: [NINE] }] }],
  ['There is no room 7', { kinds: [{ offers: [anOffer(7)] }] }],
  ['There is no session 7', { apart: [[7]] }],
  ['A slot must end after it starts', { slots: [minutes(0, 0)] }],
])('a malformed conference is a bug: %s', (message, conference) => {
  expect(() => given(conference)).toThrow(message);
});
