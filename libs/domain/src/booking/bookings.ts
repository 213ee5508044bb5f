import type { Booking, BookingEvent, BookingRequest, Event, FinalOutcome, RequestOf } from '@roomlog/contracts';
import { accept, refuse, type Context } from '../outcome.js';
import type { BookableRoom, Rooms } from '../rooms/rooms.js';
import { bookingId } from './booking-id.js';
import { checkClaim } from './period-rules.js';

export interface Bookings extends Rooms {
  readonly bookings: Map<string, Booking>;
}

export function decideBooking(state: Bookings, request: BookingRequest, context: Context): FinalOutcome {
  const room = state.rooms.get(request.roomId);
  if (!room) return refuse({ reason: 'not-found', subject: 'room', id: request.roomId });
  if (request.type === 'BookRoom') return book(room, request, context);

  const booking = state.bookings.get(request.bookingId);
  if (booking?.roomId !== request.roomId) {
    return refuse({ reason: 'not-found', subject: 'booking', id: request.bookingId });
  }
  if (request.ifVersion !== undefined && request.ifVersion !== booking.version) {
    return refuse({ reason: 'stale-version', version: booking.version });
  }
  if (booking.status === 'cancelled') {
    return request.type === 'CancelBooking' ? accept() : refuse({ reason: 'booking-cancelled' });
  }
  if (booking.end <= context.now && !request.mayBackdate) return refuse({ reason: 'in-the-past' });
  if (request.type === 'ChangeBooking') return change(room, booking, request, context);
  return accept({
    type: 'BookingCancelled',
    booking: { ...booking, status: 'cancelled', version: booking.version + 1 },
  });
}

function book(room: BookableRoom, request: RequestOf<'BookRoom'>, context: Context): FinalOutcome {
  const { roomId, start, end } = request;
  if (room.settings.retired) return refuse({ reason: 'retired', subject: 'room', id: roomId });
  const refusal = checkClaim(room.calendar, request, context.now);
  if (refusal) return refuse(refusal);
  const booking: Booking = {
    id: bookingId(context.partition, context.number),
    roomId,
    hotelId: room.settings.hotelId,
    start,
    end,
    status: 'confirmed',
    version: 1,
    private: request.private ?? false,
    bookedBy: context.actor,
    values: { title: context.value, customer: context.value },
  };
  return accept({ type: 'RoomBooked', booking });
}

function change(room: BookableRoom, old: Booking, request: RequestOf<'ChangeBooking'>, context: Context): FinalOutcome {
  const { start = old.start, end = old.end, mayBackdate, replaces = [] } = request;
  if (start !== old.start || end !== old.end) {
    if (room.settings.retired) return refuse({ reason: 'retired', subject: 'room', id: old.roomId });
    const refusal = checkClaim(room.calendar, { start, end, mayBackdate, replacing: old }, context.now);
    if (refusal) return refuse(refusal);
  }
  const values = { ...old.values };
  for (const field of replaces) values[field] = context.value;
  const booking = { ...old, start, end, values, private: request.private ?? old.private, version: old.version + 1 };
  return accept({ type: 'BookingChanged', booking, was: { start: old.start, end: old.end } });
}

export function isBookingEvent(event: Event): event is BookingEvent {
  return 'booking' in event;
}

export function evolveBookings(state: Bookings, event: BookingEvent): void {
  state.bookings.set(event.booking.id, event.booking);
  state.rooms.get(event.booking.roomId)?.calendar.apply(event);
}
