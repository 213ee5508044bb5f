import { LAST_INSTANT, type Booking, type Request } from '@roomlog/contracts';
import { DAY, MINUTE } from '../chain.js';
import type { Dice } from '../random-requests.js';
import { everyDays, MANAGER, MEMBER } from '../requests.js';
import { HALLS, isLive, MIA, ROOMS, type ModelHotel } from './model-hotel.js';

const HOUR = 60 * MINUTE;
const ALL = [...ROOMS, ...Object.keys(HALLS)];

/** A request of any kind, crowded into a few hours so that it meets others, and who sends it. */
export function someRequest(dice: Dice, hotel: ModelHotel, now: number): [Request, actor: string] {
  const room = () => (dice.below(60) ? dice.oneOf(...ALL) : 'nowhere');
  const oddInstant = () => dice.oneOf(0, now, now + 300 * DAY, LAST_INSTANT - HOUR, LAST_INSTANT);
  const period = () => {
    if (dice.below(40) === 0) return { start: oddInstant(), end: oddInstant() };
    const start = (Math.floor(now / HOUR) + 1 + dice.below(4)) * HOUR + dice.oneOf(0, 0, 0, DAY);
    return { start, end: start + dice.oneOf(1, 1, 2) * HOUR };
  };
  const gear = () => dice.maybe(6, { equipment: [{ id: 'beamer', count: dice.oneOf(1, 1, 2) }] });
  const hold = (oneIn: number) => dice.maybe(oneIn, { holdUntil: now + dice.oneOf(1, 3, 30) * MINUTE });
  const sitting = () => ({ roomId: room(), ...period(), ...gear() });
  const current = [...hotel.bookings.values()].filter(({ end, status }) => end > now && status !== 'abandoned');
  const pick = (test: (each: Booking) => unknown) =>
    dice.oneOf(...current.filter(test).slice(-8)) as Booking | undefined;
  const seen = ({ id, roomId, version }: Booking) => ({
    bookingId: id,
    roomId,
    ...dice.maybe(3, { ifVersion: version }),
  });

  const anew = (request: object): [Request, string] =>
    dice.below(5) ? [request as Request, dice.oneOf('ann', 'bo')] : [{ ...MEMBER, ...request } as Request, MIA];
  /** Staff could take a member past the limits, so she changes her own. */
  const to = (booking: Booking | undefined, request: object, bookingId = booking?.id): [Request, string] => {
    if (!booking) return anew({ type: 'BookRoom', ...sitting() });
    const standing = booking.bookedBy === MIA && MEMBER;
    return [
      { roomId: (dice.below(10) && booking.home) || booking.roomId, bookingId, ...standing, ...request } as Request,
      booking.bookedBy,
    ];
  };
  const live = pick(isLive);
  const change = (fields: object) => ({ type: 'ChangeBooking', ...fields });
  const wholeSteps = () => ['CancelBooking', 'RestoreBooking', 'ConfirmHold'].map((type) => ({ type }));

  switch (dice.below(22)) {
    case 0:
    case 1:
      return anew({ type: 'BookRoom', ...sitting(), ...hold(3) });
    case 2:
    case 3:
    case 4:
      return anew({ type: 'BookRoom', roomId: room(), ...period(), waitlist: true });
    case 5: {
      const first = sitting();
      return anew({ type: 'BookRoom', ...first, ...hold(4), repeat: everyDays(1, first.start, 3), skipBlocked: true });
    }
    case 6:
    case 7: {
      const parts = Array.from({ length: 2 + dice.below(2) }, sitting);
      return anew({ type: 'BookEvent', roomId: parts[0]!.roomId, parts, ...hold(2) });
    }
    case 8:
      return anew({ type: 'BookRoom', ...sitting(), anyOf: { hotelId: 'berlin', others: [room(), room()] } });
    case 9:
      if (dice.below(3) === 0)
        return [{ type: 'CloseDraft', roomId: pick(({ status }) => status === 'draft')?.roomId ?? room() }, 'ann'];
      return anew({ type: 'OpenDraft', roomId: room(), ...period() });
    case 10:
    case 11:
      return to(
        pick(() => true),
        change({ toRoomId: room(), ...dice.maybe(3, period()), ...gear() }),
      );
    case 12:
      return to(
        live,
        dice.oneOf<object>(change(period()), change({ replaces: ['title'] }), { type: 'ExtendBooking', minutes: 60 }),
      );
    case 13:
      return to(live, { type: 'SwapRooms', other: live && seen(pick(isLive)!) });
    case 14:
      return to(
        live,
        dice.oneOf({ type: 'CancelBooking' }, { type: 'CancelBooking' }, { type: 'EndEarly' }, { type: 'CheckIn' }),
      );
    case 15: {
      const booking = pick(({ status }) => ['held', 'cancelled', 'requested'].includes(status));
      if (booking?.status !== 'requested')
        return to(booking, { type: booking?.status === 'held' ? 'ConfirmHold' : 'RestoreBooking' });
      return to(booking, { type: dice.oneOf('ApproveRequest', 'DeclineRequest'), ...MANAGER });
    }
    case 16:
    case 17:
    case 18: {
      const part = pick(({ eventId }) => eventId);
      const changes = [
        change({ shiftMinutes: dice.oneOf(-60, 60, 1380) }),
        change({ shiftMinutes: 120 }),
        change(hold(1)),
      ];
      return to(part, dice.oneOf<object>(...wholeSteps(), ...changes), part?.eventId);
    }
    case 19: {
      const changes = [change({ toRoomId: room() }), change(period())];
      return to(
        pick(({ seriesId }) => seriesId),
        { ...dice.oneOf<object>(...wholeSteps(), ...changes), scope: dice.oneOf('all', 'following') },
      );
    }
    case 20: {
      if (!live) return to(live, {});
      const { roomId, start, end } = live;
      const relocations = hotel
        .inTheWayOf({ roomId, start, end }, Math.max)
        .map((each) => ({ ...seen(each), toRoomId: room() }));
      const newcomer = {
        type: 'BookRoom',
        start,
        end,
        importance: 'top',
        displaces: relocations,
        ...dice.maybe(2, { equipment: [{ id: 'beamer', count: 2 }] }),
      };
      return [
        { roomId, ...MANAGER, ...(dice.below(3) ? newcomer : { type: 'RelocateBookings', relocations }) } as Request,
        'ann',
      ];
    }
    default:
      if (dice.below(4) === 0) return [{ type: 'RetireRoom', roomId: dice.oneOf('d', 'e', 'bc', 'b') }, 'ann'];
      return [{ type: 'ChangeRoom', roomId: room(), changes: { teardownMinutes: dice.oneOf(0, 15) } }, 'ann'];
  }
}
