import type { FaultRequest, FinalOutcome, RequestOf, Visit, VisitRequest } from '@roomlog/contracts';
import { decideFault, type Faults } from '../faults/faults.js';
import { accept, refuse, type Context } from '../outcome.js';
import type { Rooms } from '../rooms/rooms.js';
import type { Register } from '../storage/register.js';
import { decideVisit } from '../visits/visits.js';
import { isFaultRequest } from './layout.js';

/** The day's work around the bookings. */
export interface Building extends Faults {
  readonly visits: Register<Visit>;
}

export function decideBuilding(
  state: Building & Rooms,
  request: VisitRequest | FaultRequest | RequestOf<'NoteSheetPrinted'>,
  context: Context,
): FinalOutcome {
  if (isFaultRequest(request)) return decideFault(state, request, context);
  const { hotelId } = request;
  if (!state.hotels.has(hotelId)) return refuse({ reason: 'not-found', subject: 'hotel', id: hotelId });
  if (request.type !== 'NoteSheetPrinted') return decideVisit(state.visits.get(request.visitId), request, context);
  const { date, through } = request;
  return accept({ type: 'SheetPrinted', printing: { hotelId, date, through, by: context.actor, at: context.now } });
}
