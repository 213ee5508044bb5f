import { describe, expect, test } from 'vitest';
import { aHotel, aRoom, DAY, may } from '../testing/chain.js';
import { cancel, change, MANAGER, resultOf, step } from '../testing/requests.js';
import { anEvent, givenAHotel, hour, take } from '../testing/simulation/hotel.js';

describe('an event', () => {
  test('is refused whole, with each part that is in the way, also of another part', () => {
    const hotel = givenAHotel();
    hotel.booking(take('e'));

    expect(hotel.refusal(anEvent(['d', 'e', 'a', 'ab']))).toMatchObject({ dates: [{ roomId: 'ab' }, { roomId: 'e' }] });
    expect(hotel.auditor.hotel.live).toHaveLength(1);
  });

  test('takes a room that needs approval only for a manager', () => {
    const hotel = givenAHotel();

    expect(hotel.refusal(anEvent(['d', 'gate']))).toMatchObject({ dates: [{ breach: { reason: 'needs-approval' } }] });
    expect(hotel.event(anEvent(['d', 'gate'], MANAGER)).statuses()).toEqual(['confirmed', 'confirmed']);
  });

  test("shifts by each hotel's clocks, even onto its own parts", () => {
    const hotel = givenAHotel();
    hotel.settle({ type: 'CreateHotel', hotel: aHotel('rome') });
    hotel.settle({ type: 'CreateRoom', room: { ...aRoom('far'), hotelId: 'rome' } });
    const event = hotel.event(anEvent(['d', { roomId: 'd', ...hour(10, 205) }, 'far']));

    hotel.settle(change(event, { shiftMinutes: 200 * 24 * 60 }));

    expect(event.parts().map(({ start }) => start - 200 * DAY)).toEqual([may(5, 10), may(205, 10), may(5, 11)]);
  });

  test('does not shift if one part cannot, or has begun', () => {
    const hotel = givenAHotel();
    const event = hotel.event(anEvent(['d', { roomId: 'e', ...hour(12) }]));
    hotel.booking(take('e', hour(13)));

    expect(hotel.result(change(event, { shiftMinutes: 60 }))).toBe('parts-blocked');
    hotel.passTo(may(5, 10));
    expect(hotel.result(change(event, { shiftMinutes: 180 }))).toBe('in-the-past');
    expect(event.parts()).toMatchObject([hour(10), hour(12)]);
  });

  test('is cancelled but for what has begun, and restored but for what was cancelled alone', () => {
    const hotel = givenAHotel();
    const event = hotel.event(anEvent(['d', { roomId: 'e', ...hour(12) }, { roomId: 'c', ...hour(12) }]));
    hotel.settle(cancel({ ...event, id: `${event.id}-3` }));
    hotel.passTo(may(5, 10));

    hotel.settle(cancel(event));
    expect(event.statuses()).toEqual(['confirmed', 'cancelled', 'cancelled']);
    hotel.settle(step('RestoreBooking', event));
    expect(event.statuses()).toEqual(['confirmed', 'confirmed', 'cancelled']);
  });

  test('keeps what was changed on one part alone', () => {
    const hotel = givenAHotel();
    const event = hotel.event(anEvent(['d', 'e']));
    hotel.settle(change({ ...event, id: `${event.id}-2` }, { importance: 'low' }));

    hotel.settle(change(event, { importance: 'top' }));

    expect(event.parts()).toMatchObject([{ importance: 'top' }, { importance: 'low' }]);
  });
});

describe('a held event', () => {
  test('is confirmed whole, or expires whole when its first part ends', () => {
    const hotel = givenAHotel();
    const [kept, left] = ['de', 'ab'].map(([first = '', roomId = '']) =>
      hotel.event(anEvent([first, { roomId, ...hour(15) }], { holdUntil: may(9) })),
    );

    hotel.settle(step('ConfirmHold', kept!));
    hotel.passTo(may(5, 11));

    expect([...kept!.statuses(), ...left!.statuses()]).toEqual(['confirmed', 'confirmed', 'expired', 'expired']);
  });

  test.each([
    ['confirmed', 'ConfirmHold', {}, 'parts-blocked'],
    ['held for longer', 'ChangeBooking', { holdUntil: may(4) }, 'hold-expired'],
  ] as const)('is not %s by a request that reaches a part after its timer', (_, type, fields, result) => {
    const hotel = givenAHotel();
    const { cluster, auditor } = hotel;
    const event = hotel.event(anEvent(['d', 'e'], { holdUntil: may(2) }));
    cluster.now = may(2) - 1;
    const { id } = cluster.submit(step(type, event, fields));
    cluster.now = may(2);
    cluster.tick(cluster.members[2]!);

    hotel.comeToRest();

    expect(resultOf({ outcome: auditor.outcomes.get(id)! })).toBe(result);
    expect(event.statuses()).toEqual(['expired', 'expired']);
  });

  test('is not half restored, if it was cancelled just as it expired', () => {
    const hotel = givenAHotel();
    const { cluster } = hotel;
    const event = hotel.event(anEvent(['d', 'e'], { holdUntil: may(2) }));
    cluster.now = may(2) - 1;
    cluster.submit(cancel(event));
    hotel.cluster.now = may(2);
    cluster.tick(cluster.members[2]!);
    hotel.comeToRest();
    expect(event.statuses()).toEqual(['cancelled', 'expired']);

    expect(hotel.result(step('RestoreBooking', event))).toBe('hold-expired');
  });
});
