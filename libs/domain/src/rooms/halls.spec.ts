import { describe, expect, test } from 'vitest';
import { aRoom, may } from '../testing/chain.js';
import { cancel, draft, everyDays, OVERRIDE, step } from '../testing/requests.js';
import { givenAHotel, hour, take } from '../testing/simulation/hotel.js';

describe('a hall', () => {
  test.each([
    ['ab', 'a', 'room-taken'],
    ['b', 'ab', 'room-taken'],
    ['ab', 'bc', 'room-taken'],
    ['bc', 'abc', 'room-taken'],
    ['ab', 'c', 'accepted'],
  ])('with %s booked, %s is %s', (first, second, result) => {
    const hotel = givenAHotel();
    hotel.booking(take(first));

    expect(hotel.result(take(second))).toBe(result);
  });

  test('gives its booking its sections, and frees them when that is cancelled', () => {
    const hotel = givenAHotel();
    const booking = hotel.booking(take('ab'));
    expect(booking).toMatchObject({ roomId: 'ab', sections: ['a', 'b'] });

    hotel.settle(cancel(booking));

    expect(hotel.race([take('a'), take('b')])).toEqual(['accepted', 'accepted']);
  });

  test('keeps its own buffers in its sections', () => {
    const hotel = givenAHotel();
    hotel.settle({ type: 'ChangeRoom', roomId: 'ab', changes: { teardownMinutes: 15 } });
    hotel.booking(take('ab'));

    expect([hotel.result(take('a', hour(11))), hotel.result(take('a', hour(9)))]).toEqual(['room-taken', 'accepted']);
  });

  test('is closed when a section is', () => {
    const hotel = givenAHotel();
    const closures = [{ name: 'Painting', start: '2031-05-05', end: '2031-05-06' }];
    hotel.settle({ type: 'ChangeRoom', roomId: 'b', changes: { policy: { closures } } });

    expect(hotel.refusal(take('ab'))).toMatchObject({ reason: 'closed', name: 'Painting' });
    const hold = hotel.booking(take('ab', { ...OVERRIDE, holdUntil: may(2) }));
    expect(hotel.result(step('ConfirmHold', hold))).toBe('accepted');
  });

  test('names the date of a series on which a section is taken', () => {
    const hotel = givenAHotel();
    hotel.booking(take('b', hour(10, 6)));

    expect(hotel.refusal(take('ab', { repeat: everyDays(1, may(5, 10), 3) }))).toMatchObject({ dates: [hour(10, 6)] });
  });

  test('is offered once its last section is free, and then goes to a section in turn', () => {
    const hotel = givenAHotel();
    const [a, b] = [hotel.booking(take('a')), hotel.booking(take('b'))];
    const [hall, section] = [
      hotel.booking(take('ab', { waitlist: true })),
      hotel.booking(take('b', { waitlist: true })),
    ];
    const statuses = () => [hall, section].map((each) => hotel.read(each).status);

    hotel.settle(cancel(a));
    expect(statuses()).toEqual(['waiting', 'waiting']);
    hotel.settle(cancel(b));
    expect(statuses()).toEqual(['held', 'waiting']);
    hotel.passTo(hotel.read(hall).holdUntil!);
    expect(statuses()).toEqual(['expired', 'held']);
  });

  test('keeps its sections for a draft, which its own booking replaces', () => {
    const hotel = givenAHotel();
    hotel.booking(draft(may(5, 10), may(5, 11), { roomId: 'ab' }));

    expect([hotel.result(take('b'), 'bo'), hotel.result(take('ab'))]).toEqual(['room-taken', 'accepted']);
  });

  test('among the sections of another stands for its own, which cannot be retired before it', () => {
    const hotel = givenAHotel();

    expect(hotel.settle({ type: 'CreateRoom', room: { ...aRoom('all'), sections: ['ab', 'd'] } })).toMatchObject({
      events: [{ room: { sections: ['a', 'b', 'd'] } }],
    });
    expect(hotel.result({ type: 'RetireRoom', roomId: 'd' })).toBe('is-a-section');
  });
});
