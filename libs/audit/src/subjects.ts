import type { Booking, Event, Gathering, Hotel, Period, Request, Room, RoomType } from '@roomlog/contracts';
import type { Fault, Feed, Floor, Screen, Series, Subscription, User, Visit } from '@roomlog/contracts';
import { isBookingRequest, wholeIdOf } from '@roomlog/domain';

/** What an event is about, as it then stands. */
export type Subject =
  | { readonly is: 'booking'; readonly state: Booking }
  | { readonly is: 'series'; readonly state: Series }
  | { readonly is: 'event'; readonly state: Gathering }
  | { readonly is: 'room'; readonly state: Room }
  | { readonly is: 'room-type'; readonly state: RoomType }
  | { readonly is: 'hotel'; readonly state: Hotel }
  | { readonly is: 'user'; readonly state: User }
  | { readonly is: 'subscription'; readonly state: Subscription }
  | { readonly is: 'feed'; readonly state: Feed }
  | { readonly is: 'floor'; readonly state: Floor }
  | { readonly is: 'screen'; readonly state: Screen }
  | { readonly is: 'visit'; readonly state: Visit }
  | { readonly is: 'fault'; readonly state: Fault }
  | { readonly is: 'log'; readonly state: { readonly id: string } };

export function subjectOf(event: Event): Subject | undefined {
  if ('booking' in event) return { is: 'booking', state: event.booking };
  if ('series' in event) return { is: 'series', state: event.series };
  if ('gathering' in event) return { is: 'event', state: event.gathering };
  if ('room' in event) return { is: 'room', state: event.room };
  if ('roomType' in event) return { is: 'room-type', state: event.roomType };
  if ('hotel' in event) return { is: 'hotel', state: event.hotel };
  if ('user' in event) return { is: 'user', state: event.user };
  if ('subscription' in event) return { is: 'subscription', state: event.subscription };
  if ('feed' in event) return { is: 'feed', state: event.feed };
  if ('floor' in event) return { is: 'floor', state: event.floor };
  if ('screen' in event) return { is: 'screen', state: event.screen };
  if ('visit' in event) return { is: 'visit', state: event.visit };
  if ('fault' in event) return { is: 'fault', state: event.fault };
  return 'logId' in event ? { is: 'log', state: { id: event.logId } } : undefined;
}

/** What a request names, whatever comes of it. */
export interface Named extends Partial<Period> {
  readonly is: Subject['is'];
  readonly id?: string;
  readonly roomId?: string;
  readonly hotelId?: string;
  readonly ifVersion?: number;
}

export function namedBy(request: Request): Named[] {
  if (isBookingRequest(request)) {
    if (request.type === 'Tick' || request.type === 'NoteSource') return [];
    const all: (Omit<Named, 'is'> & { bookingId?: string; toRoomId?: string })[] = [
      ...('parts' in request ? request.parts : 'relocations' in request ? request.relocations : [request]),
      ...('other' in request ? [request.other] : []),
      ...(('displaces' in request && request.displaces) || []),
    ];
    return all.map(({ bookingId: id, roomId, toRoomId, start, end, ifVersion }) => {
      return { is: 'booking', id, roomId: toRoomId ?? roomId, start, end, ifVersion };
    });
  }
  if ('visitId' in request) return [{ is: 'visit', id: request.visitId, hotelId: request.hotelId }];
  if ('faultId' in request) return [{ is: 'fault', id: request.faultId, roomId: request.roomId }];
  if ('floorId' in request) return [{ is: 'floor', id: request.floorId }];
  if ('screenId' in request) return [{ is: 'screen', id: request.screenId }];
  if (request.type === 'AddScreen') return [{ is: 'screen', hotelId: request.terms.hotelId }];
  if ('room' in request) return [{ is: 'room', id: request.room.id, hotelId: request.room.hotelId }];
  if ('roomId' in request) return [{ is: 'room', id: request.roomId, roomId: request.roomId }];
  if ('hotel' in request) return [{ is: 'hotel', id: request.hotel.id, hotelId: request.hotel.id }];
  if ('hotelId' in request) return [{ is: 'hotel', id: request.hotelId, hotelId: request.hotelId }];
  if ('roomType' in request) return [{ is: 'room-type', id: request.roomType.id }];
  if ('typeId' in request) return [{ is: 'room-type', id: request.typeId }];
  if (request.type === 'ChangeUser' || request.type === 'RetireUser' || request.type === 'ChoosePassword')
    return [{ is: 'user', id: request.userId }];
  if ('feedId' in request) return [{ is: 'feed', id: request.feedId }];
  if (!('subscriptionId' in request)) return [];
  const ifVersion = 'ifVersion' in request ? request.ifVersion : undefined;
  return [{ is: 'subscription', id: request.subscriptionId, ifVersion }];
}

/** Names the run of steps that one thing took. A series or an event shares it with its bookings. */
export function threadOf(is: Subject['is'], id: string): string {
  return is === 'booking' || is === 'series' || is === 'event' ? `booking:${wholeIdOf(id)}` : `${is}:${id}`;
}

export const versionOf = ({ state }: Subject): number | undefined => ('version' in state ? state.version : undefined);
