import { describe, expect, test } from 'vitest';
import { unansweredMessages } from '../partition/state.js';
import { aChain, aHotel, aRoom, DAY, may } from '../testing/chain.js';
import { book, bookingIn, cancel, refused, resultOf } from '../testing/requests.js';

const retireAlder = { type: 'RetireRoom', roomId: 'alder' } as const;

describe('messages', () => {
  test('a new room can be booked before the directory says that it exists', () => {
    const chain = aChain([]);
    const { rooms } = chain.stateOf('directory').directory;
    const command = chain.command({ type: 'CreateRoom', room: aRoom('alder') });

    expect(resultOf(chain.submit(command))).toBe('pending');
    chain.deliver(chain.post.shift()!);

    expect(rooms.has('alder')).toBe(false);
    expect(resultOf(chain.ask(book(may(7), may(8))))).toBe('accepted');
    expect(chain.deliverAll()).toMatchObject([{ command, outcome: { events: [{ type: 'RoomCreated' }] } }]);
    expect(rooms.has('alder')).toBe(true);
  });

  test('a hotel waits for every partition, however often one of them replies', () => {
    const chain = aChain([]);
    chain.ask({ type: 'CreateHotel', hotel: aHotel('paris') });
    const [lost, ...others] = chain.post.splice(0);

    chain.post.push(...others, ...others);

    expect(chain.deliverAll()).toEqual([]);
    expect(unansweredMessages(chain.stateOf('directory'))).toEqual([lost]);
    chain.post.push(lost!, lost!);
    expect(chain.deliverAll()).toHaveLength(1);
    expect(unansweredMessages(chain.stateOf('directory'))).toEqual([]);
  });

  test('a lost reply is asked for again, days later, and the change happens once', () => {
    const chain = aChain();
    chain.ask(retireAlder);
    chain.deliver(chain.post.pop()!);
    chain.post.length = 0;
    chain.now += 3 * DAY;

    const [again] = unansweredMessages(chain.stateOf('directory'));

    expect(chain.deliver(again!).outcome).toEqual({ status: 'accepted', events: [] });
    expect(chain.deliverAll()).toMatchObject([{ outcome: { events: [{ type: 'RoomRetired' }] } }]);
  });

  test('an old message that arrives after a newer one changes nothing', () => {
    const chain = aChain();
    chain.ask({ type: 'ChangeRoom', roomId: 'alder', changes: { capacity: 20 } });
    chain.ask({ type: 'ChangeHotel', hotelId: 'berlin', changes: { timeZone: 'Europe/Lisbon' } });
    const old = [...chain.post];
    chain.deliverAll();
    chain.settle({ type: 'ChangeRoom', roomId: 'alder', changes: { capacity: 30 } });
    chain.settle({ type: 'ChangeHotel', hotelId: 'berlin', changes: { timeZone: 'Europe/Rome' } });

    chain.post.push(...old);

    expect(chain.deliverAll()).toEqual([]);
    expect(chain.stateOf('alder').rooms.get('alder')?.rules.settings.capacity).toBe(30);
    expect(chain.stateOf('alder').hotels.get('berlin')?.timeZone).toBe('Europe/Rome');
  });

  test('a reply in the wrong partition is refused and answers nothing', () => {
    const chain = aChain();
    chain.ask(retireAlder);
    const [reply] = chain.deliver(chain.post.pop()!).sends!;

    expect(chain.deliver(reply!, 2).outcome).toEqual(refused({ reason: 'misrouted', belongsIn: 0 }));
    expect(unansweredMessages(chain.stateOf('directory'))).toHaveLength(1);
  });
});

describe('retiring a room', () => {
  test('loses to a booking that reaches the room first, and lists it', () => {
    const chain = aChain();
    chain.ask(retireAlder);
    const { id, start, end } = bookingIn(chain.ask(book(may(7), may(8))));

    const [settlement] = chain.deliverAll();

    const bookings = [{ bookingId: id, start, end }];
    expect(settlement?.outcome).toEqual(refused({ reason: 'has-future-bookings', count: 1, bookings }));
    expect(resultOf(chain.ask(book(may(8), may(9))))).toBe('accepted');
  });

  test('beats a booking that reaches the room second', () => {
    const chain = aChain();
    chain.ask(retireAlder);
    chain.deliver(chain.post.pop()!);

    expect(resultOf(chain.ask(book(may(7), may(8))))).toBe('retired');
  });

  test('a repeat gets the same refusal, though the booking has gone since', () => {
    const chain = aChain();
    const booking = bookingIn(chain.ask(book(may(7), may(8))));
    const [message] = chain.ask(retireAlder).sends!;
    const first = chain.deliver(message!);
    chain.ask(cancel(booking));

    expect(chain.deliver(message!).sends?.[0]?.body).toEqual(first.sends?.[0]?.body);
    expect(chain.deliverAll().map(resultOf)).toEqual(['has-future-bookings']);
    expect(chain.settle(retireAlder)?.status).toBe('accepted');
  });

  test('waits for a running meeting, but not for one that is over', () => {
    const chain = aChain();
    chain.ask(book(may(7), may(8)));

    chain.now = may(7, 23);
    expect(chain.settle(retireAlder)?.status).toBe('refused');
    chain.now = may(8);
    expect(chain.settle(retireAlder)?.status).toBe('accepted');
  });
});
