import { expect, test } from 'vitest';
import type { Entry, Seen } from '../history.js';
import { check } from './check.js';

const booking = (id: string, changes: Partial<Seen> = {}): Seen => ({
  id,
  version: 1,
  title: `make-${id}`,
  status: 'confirmed',
  rooms: ['elm'],
  start: '2041-05-06T09:00:00Z',
  end: '2041-05-06T10:30:00Z',
  ...changes,
});

// A is booked and moved. The hall H then takes A's first room, and C follows it with no gap.
const a = booking('A');
const moved = booking('A', { version: 2, rooms: ['oak'] });
const hall = booking('H', { rooms: ['hall', 'elm', 'ash'] });
const next = booking('C', { start: '2041-05-06T10:30:00Z', end: '2041-05-06T11:00:00Z' });
const STEPS = [a, moved, hall, next];

const asked = (key: string, kind: Entry<'asked'>['kind'] = 'book'): Entry => ({ type: 'asked', at: 0, key, kind });
const answered = (key: string, reply: Partial<Entry<'answered'>>): Entry => ({
  type: 'answered',
  at: 0,
  key,
  site: 'one',
  status: 201,
  ...reply,
});
const heard = (listener: string, seen: Seen, notificationId = `${seen.id}.${seen.version}`): Entry => ({
  type: 'heard',
  at: 0,
  listener,
  booking: seen,
  notificationId,
});

/** In parts, so that a test can replace one. */
const SOUND = {
  listening: (['stream', 'inbox', 'webhook'] as const).map((channel): Entry => ({
    type: 'listening',
    at: 0,
    listener: channel,
    channel,
    prefix: 'make-',
  })),
  bookA: [asked('make-A'), answered('make-A', { status: 0 }), answered('make-A', { site: 'two', booking: a })],
  lose: [asked('make-L'), answered('make-L', { status: 409, code: 'room-taken' })],
  move: [asked('move-A', 'move')],
  bookHall: [asked('make-H'), answered('make-H', { booking: hall })],
  moveAnswer: [answered('move-A', { status: 200, booking: moved })],
  probe: [asked('make-C', 'probe'), answered('make-C', { status: 202, code: 'queued' })],
  probeAnswer: [answered('make-C', { booking: next })],
  read: [{ type: 'read', at: 0, site: 'two', status: 200, bookingId: 'A', version: 1, booking: moved }],
  stream: STEPS.map((step) => heard('stream', step)),
  inbox: STEPS.map((step) => heard('inbox', step)),
  webhook: [a, moved, a, moved, hall, next].map((step) => heard('webhook', step)),
  lists: lists([moved, hall, next]),
} satisfies Record<string, Entry[]>;

function lists(bookings: Seen[], second: Partial<Entry<'listed'>> = {}): Entry[] {
  const list = { type: 'listed', at: 0, bookings, inbox: ['n1', 'n2'] as string[] } as const;
  return [
    { ...list, site: 'one' },
    { ...list, site: 'two', ...second },
  ];
}

type Changes = Partial<Record<keyof typeof SOUND, Entry[]>>;

const verdictOn = (changes: Changes) =>
  check(
    Object.values({ ...SOUND, ...changes })
      .flat()
      .map((entry, at) => ({ ...entry, at })),
  );

test('a sound history passes, with its retry, its 202, its resent webhooks and its answer out of turn', () => {
  expect(Object.values(verdictOn({})).flat()).toEqual([]);
});

const cancelled = booking('X', { title: 'make-A', status: 'cancelled' });
const staleRead = (reply: object): Entry[] => SOUND.read.map((read) => ({ ...read, version: 2, ...reply }));

const FLAWS: Record<string, [string, Changes][]> = {
  'No overlap': [
    ['H and C both had elm, in the end', { lists: lists([moved, hall, { ...next, start: '2041-05-06T10:15:00Z' }]) }],
    ['A and H both had elm, by the answers', { move: SOUND.bookHall, bookHall: SOUND.move }],
    ['A and H both had elm, on stream', { stream: [a, hall, moved, next].map((step) => heard('stream', step)) }],
  ],
  'No acknowledged write is lost': [
    ['in the end there is none', { lists: lists([moved, hall]) }],
    ['move-A was answered', { lists: lists([a, hall, next]) }],
    ['make-H was answered', { lists: lists([moved, { ...hall, rooms: ['hall'] }, next]) }],
  ],
  'None is doubled': [
    ['make-A made A and X', { lists: lists([moved, hall, next, cancelled]) }],
    ['A is at version 3 after 2', { lists: lists([{ ...moved, version: 3 }, hall, next]) }],
    ['L is at version 1 after 0', { lists: lists([moved, hall, next, booking('L', { rooms: ['fir'] })]) }],
    ['make-C clashed', { probeAnswer: [answered('make-C', { status: 409, code: 'room-taken' })] }],
  ],
  'Each write has one final answer': [
    ['make-C was never decided', { probeAnswer: [] }],
    ['make-C stayed undecided at one', { probeAnswer: [answered('make-C', { site: 'two', booking: next })] }],
    ['make-L was answered 409 room-taken and', { lose: [...SOUND.lose, answered('make-L', { booking: cancelled })] }],
  ],
  'No error but unavailability': [
    ['one answered make-L with 500', { lose: [...SOUND.lose, answered('make-L', { status: 500 })] }],
    ['with 401', { lose: [asked('make-L'), answered('make-L', { status: 401, code: 'not-signed-in' })] }],
  ],
  'A read with a position is never stale': [
    ['whose version 2 was known', { read: staleRead({ booking: a }) }],
    ['two gave 404', { read: staleRead({ status: 404, booking: undefined }) }],
  ],
  'No notification is missed or repeated': [
    ['stream heard of A in the versions [2], not [1,2]', { stream: SOUND.stream.slice(1) }],
    ['stream heard of C in the versions [1,1]', { stream: [...SOUND.stream, heard('stream', next)] }],
    ['inbox heard of A in the versions [2,1]', { inbox: SOUND.inbox.toReversed() }],
    ['inbox heard of X in the versions [1], not []', { inbox: [...SOUND.inbox, heard('inbox', cancelled)] }],
    ['webhook heard of C in the versions []', { webhook: SOUND.webhook.slice(0, -1) }],
    ['webhook heard of C in the versions [1,1]', { webhook: [...SOUND.webhook, heard('webhook', next, 'other-id')] }],
  ],
  'The sites list the same': [
    ['differ in their bookings', { lists: lists([moved, hall, next], { bookings: [a, hall, next] }) }],
    ['differ in their inbox', { lists: lists([moved, hall, next], { inbox: ['n1'] }) }],
    ['no two lists', { lists: [] }],
  ],
};

const cases = Object.entries(FLAWS).flatMap(([name, flaws]) => flaws.map((flaw) => [name, ...flaw] as const));

test.each(cases)('"%s" can fail: %s', (name, finding, changes) => {
  expect(verdictOn(changes)[name]).toContainEqual(expect.stringContaining(finding));
});

test('every check is shown to fail', () => {
  expect(Object.keys(FLAWS)).toEqual(Object.keys(verdictOn({})));
});
