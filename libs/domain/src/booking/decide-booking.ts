import type { Booking, FinalOutcome, GatheringEvent, Refusal, RequestOf, SeriesEvent } from '@roomlog/contracts';
import { bookGathering, stepGathering } from '../gatherings/gatherings.js';
import { closeDraft, openDraft } from '../holds/drafts.js';
import { expire } from '../holds/expiry.js';
import { relocate } from '../moves/relocation.js';
import { swapRooms } from '../moves/swap.js';
import { accept, refuse, type Context } from '../outcome.js';
import type { Work } from '../reservations/reservations.js';
import { editSeries } from '../series/edit.js';
import { pack } from '../series/packing.js';
import { bookSeries, occurrencesOf, select, stepThrough } from '../series/series.js';
import { offerFreedTime, waitingFor } from '../waitlist/waitlist.js';
import { book, wantedBy } from './admission.js';
import type { Ledger } from './ledger.js';
import { stepOf, type StepRequest } from './steps.js';
import { askingOf, TooMuchToCount, UnknownRoom, Worksheet } from './worksheet.js';

/** The steps of bookings are on the sheet. This is what is left: why not, or what became of a series or an event. */
type Result = Refusal | SeriesEvent | GatheringEvent | undefined;

/** All the rules of booking. It knows nothing of partitions. */
export function decideBooking(ledger: Ledger, work: Work, context: Context): FinalOutcome {
  const sheet = new Worksheet(ledger, context, askingOf(work, context));
  try {
    const result = workOn(sheet, work);
    if (result && 'reason' in result) return refuse(result);
    const reviews = work.type === 'Expire' && work.bookingIds.length === 0;
    const isPlain = sheet.events.length === 1 && sheet.events[0]?.booking.version === 1;
    if (!isPlain) offerFreedTime(sheet, reviews ? waitingFor(sheet, work.roomId) : []);
    return result ? accept(result, ...pack(sheet.events)) : accept(...pack(sheet.events));
  } catch (error) {
    if (error instanceof UnknownRoom) return refuse({ reason: 'not-found', subject: 'room', id: error.roomId });
    if (error instanceof TooMuchToCount) return refuse({ reason: 'decision-too-large' });
    throw error;
  }
}

function workOn(sheet: Worksheet, work: Work): Result {
  switch (work.type) {
    case 'BookRoom':
      return bookRoom(sheet, work);
    case 'BookEvent':
      return bookGathering(sheet, work);
    case 'RelocateBookings':
      return relocate(sheet, work.relocations);
    case 'OpenDraft':
      return openDraft(sheet, work);
    case 'CloseDraft':
      closeDraft(sheet, work.roomId);
      return undefined;
    case 'Expire':
      expire(sheet, work);
      return undefined;
    case 'NoteSource':
    case 'Tick':
      return undefined;
    default:
      return takeStep(sheet, work);
  }
}

function bookRoom(sheet: Worksheet, request: RequestOf<'BookRoom'>): Result {
  const { repeat, displaces, anyOf } = request;
  // A series lives where it was decided, and must be found there by its room.
  if (repeat && (anyOf ?? displaces)) return { reason: 'not-a-series' };
  const wanted = wantedBy(sheet, request);
  closeDraft(sheet, request.roomId);
  if (displaces) return relocate(sheet, displaces, wanted);
  return repeat ? bookSeries(sheet, wanted, repeat, request.skipBlocked) : book(sheet, wanted);
}

function takeStep(sheet: Worksheet, request: StepRequest | RequestOf<'SwapRooms'>): Result {
  const { ledger } = sheet;
  const { bookingId, ifVersion, roomId } = request;
  const gathering = ledger.gathering(bookingId);
  const booking = (gathering ?? ledger.series(bookingId)) ? undefined : ledger.booking(bookingId, roomId);
  const series = ledger.series(booking?.seriesId ?? bookingId);
  const named = booking ?? series ?? gathering;
  const unknown = { reason: 'not-found', subject: 'booking', id: bookingId } as const;
  if (!named || (named.roomId !== roomId && booking?.home !== roomId) || booking?.status === 'draft') return unknown;
  if (ifVersion !== undefined && ifVersion !== named.version)
    return { reason: 'stale-version', version: named.version };

  const scope = ('scope' in request && request.scope) || 'this';
  if (booking && (!booking.seriesId || scope === 'this')) {
    if (request.type === 'ChangeBooking' && request.repeat) return { reason: 'not-a-series' };
    if (isClosedTo(sheet, booking, request)) return { reason: 'in-the-past' };
    return request.type === 'SwapRooms'
      ? swapRooms(sheet, booking, request.other)
      : stepOf(sheet, request).take(booking);
  }
  if (request.type === 'SwapRooms') return { reason: gathering ? 'names-an-event' : 'names-a-series' };
  if (gathering) return stepGathering(sheet, gathering, request);

  const selection = series && select(series, occurrencesOf(series, ledger), request, sheet.rulesIn(series.roomId).zone);
  if (!selection) return unknown;
  if (request.type === 'ChangeBooking') return editSeries(sheet, selection, request);
  const { take, fits } = stepOf(sheet, request);
  if (!fits) return { reason: 'names-a-series' };
  return stepThrough(sheet, selection, { take, fits }, 'skipBlocked' in request && request.skipBlocked);
}

/** Only managers change what is over. A step that would change nothing is left to say so itself. */
function isClosedTo({ now, asking }: Worksheet, booking: Booking, { type }: Work): boolean {
  if (booking.end > now || asking.mayBackdate) return false;
  return (
    type === 'RestoreBooking' || booking.status === 'confirmed' || (booking.status === 'no-show' && type !== 'CheckIn')
  );
}
