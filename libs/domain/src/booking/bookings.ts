import type {
  Booking,
  BookingEvent,
  BookingRequest,
  Event,
  FinalOutcome,
  Refusal,
  Series,
  SeriesEvent,
} from '@roomlog/contracts';
import { closeDraft, openDraft } from '../holds/drafts.js';
import type { Timers } from '../holds/timers.js';
import { accept, refuse, type Context } from '../outcome.js';
import type { BookableRoom, Rooms } from '../rooms/rooms.js';
import { editSeries } from '../series/edit.js';
import { pack } from '../series/packing.js';
import { bookSeries, occurrencesOf, select, stepThrough } from '../series/series.js';
import { offerFreedTime } from '../waitlist/waitlist.js';
import { book, wantedBy } from './admission.js';
import { stepOf, type StepRequest } from './steps.js';
import { askingOf, Worksheet } from './worksheet.js';

export interface Bookings extends Rooms {
  readonly bookings: Map<string, Booking>;
  readonly series: Map<string, Series>;
  readonly timers: Timers;
}

/** All that a decision on a booking reads. A site can put it together too, to say what a request would be told. */
export interface Ledger {
  readonly rooms: ReadonlyMap<string, BookableRoom>;
  readonly bookings: ReadonlyMap<string, Booking>;
  readonly series: ReadonlyMap<string, Series>;
}

/** The steps of bookings are on the sheet. This is what is left: why not, or what became of a series. */
type Result = Refusal | SeriesEvent | undefined;

export function decideBooking(ledger: Ledger, request: BookingRequest, context: Context): FinalOutcome {
  const room = ledger.rooms.get(request.roomId);
  if (!room) return refuse({ reason: 'not-found', subject: 'room', id: request.roomId });
  const sheet = new Worksheet(room, context, askingOf(request, context));
  const result = work(sheet, ledger, request);
  if (result && 'reason' in result) return refuse(result);
  const mayFreeTime = room.diary.waitlist.size > 0 && sheet.events.some(({ booking }) => booking.version > 1);
  if (mayFreeTime) offerFreedTime(sheet);
  return result ? accept(result, ...pack(sheet.events)) : accept(...pack(sheet.events));
}

function work(sheet: Worksheet, ledger: Ledger, request: BookingRequest): Result {
  if ('bookingId' in request) return takeStep(sheet, ledger, request);
  if (request.type === 'OpenDraft') return openDraft(sheet, request);
  if (request.type !== 'Tick') closeDraft(sheet);
  if (request.type !== 'BookRoom') return undefined;
  const wanted = wantedBy(sheet, request);
  return request.repeat ? bookSeries(sheet, wanted, request.repeat, request.skipBlocked) : book(sheet, wanted);
}

function takeStep(sheet: Worksheet, ledger: Ledger, request: StepRequest): Result {
  const { bookingId, ifVersion } = request;
  const booking = ledger.bookings.get(bookingId);
  const series = ledger.series.get(booking?.seriesId ?? bookingId);
  const named = booking ?? series;
  const unknown = { reason: 'not-found', subject: 'booking', id: bookingId } as const;
  if (named?.roomId !== request.roomId || booking?.status === 'draft') return unknown;
  if (ifVersion !== undefined && ifVersion !== named.version)
    return { reason: 'stale-version', version: named.version };

  const { take, fits } = stepOf(sheet, request);
  const alone = !series || !('scope' in request) || (request.scope ?? 'this') === 'this';
  if (booking && alone) {
    if (request.type === 'ChangeBooking' && request.repeat) return { reason: 'not-a-series' };
    return isClosedTo(sheet, booking, request) ? { reason: 'in-the-past' } : take(booking);
  }
  const selection = series && select(series, occurrencesOf(series, ledger.bookings), request, sheet.rules.zone);
  if (!selection) return unknown;
  if (request.type === 'ChangeBooking') return editSeries(sheet, selection, request);
  if (!fits) return { reason: 'names-a-series' };
  return stepThrough(sheet, selection, { take, fits }, 'skipBlocked' in request && request.skipBlocked);
}

/** Only managers change what is over. A step that would change nothing is left to say so itself. */
function isClosedTo({ now, asking }: Worksheet, booking: Booking, { type }: StepRequest): boolean {
  if (booking.end > now || asking.mayBackdate) return false;
  return (
    type === 'RestoreBooking' || booking.status === 'confirmed' || (booking.status === 'no-show' && type !== 'CheckIn')
  );
}

export function isBookingEvent(event: Event): event is BookingEvent {
  return 'booking' in event;
}

export function isSeriesEvent(event: Event): event is SeriesEvent {
  return 'series' in event;
}

export function evolveBookings({ bookings, rooms, timers }: Bookings, event: BookingEvent): void {
  const { booking } = event;
  timers.set(booking, booking.version > 1 ? bookings.get(booking.id) : undefined);
  if (booking.status === 'abandoned') bookings.delete(booking.id);
  else bookings.set(booking.id, booking);
  rooms.get(booking.roomId)?.diary.apply(event);
}
