import type { DirectoryEvent, DirectoryRequest, Refusal, Room, Subject } from '@roomlog/contracts';
import { whyNotAssign } from '../desks/desks.js';
import type { FeedRequest } from '../feeds/feeds.js';
import { withoutRepeats } from './amenities.js';
import { changedHotel, changedRoom } from './changes.js';
import type { Directory } from './directory.js';
import { withSections } from './halls.js';
import { changePhotos } from './photos.js';
import type { UserRequest } from './users.js';

/** A request about a hotel, a room type or a room. */
export type PremisesRequest = Exclude<DirectoryRequest, UserRequest | FeedRequest>;

interface Entry {
  readonly id: string;
  readonly retired: boolean;
}

/** The hotels, the types or the rooms: as they stand, and as the pending changes would leave them. */
class Register<Item extends Entry> {
  constructor(
    private readonly subject: Subject,
    private readonly settled: ReadonlyMap<string, Item>,
    private readonly proposed: readonly Item[],
  ) {}

  add(item: Item): Item | Refusal {
    const { id } = item;
    const exists = this.settled.has(id) || this.#proposal(id);
    return exists ? { reason: 'already-exists', subject: this.subject, id } : item;
  }

  /** One change at a time for each, so that they cannot settle out of order. */
  change(id: string, changes: Partial<Item>): Item | Refusal {
    if (this.#proposal(id)) return { reason: 'change-in-progress', subject: this.subject, id };
    const item = this.inService(id);
    return 'reason' in item ? item : { ...item, ...changes };
  }

  inService(id: string): Item | Refusal {
    const item = this.settled.get(id);
    if (!item) return { reason: 'not-found', subject: this.subject, id };
    return item.retired ? { reason: 'retired', subject: this.subject, id } : item;
  }

  someInService(test: (item: Item) => boolean): boolean {
    return [...this.settled.values(), ...this.proposed].some((item) => !item.retired && test(item));
  }

  #proposal(id: string): Item | undefined {
    return this.proposed.find((item) => item.id === id);
  }
}

/** What a request would change, or why it cannot. */
export function proposeChange(
  directory: Directory,
  pending: readonly DirectoryEvent[],
  request: PremisesRequest,
  value: string,
): DirectoryEvent | Refusal {
  const proposedHotels = pending.filter((event) => 'hotel' in event).map(({ hotel }) => hotel);
  const proposedRooms = pending.filter((event) => 'room' in event).map(({ room }) => room);
  const hotels = new Register('hotel', directory.hotels, proposedHotels);
  const types = new Register('room-type', directory.roomTypes, []);
  const rooms = new Register('room', directory.rooms, proposedRooms);

  const placed = (room: Room, old?: Room): Room | Refusal =>
    andThen(hotels.inService(room.hotelId), () =>
      andThen(
        types.inService(room.typeId),
        () => whyNotAssign(room, old, directory.users, (test) => rooms.someInService(test)) ?? room,
      ),
    );
  const unless = (test: (room: Room) => boolean, subject: Subject, id: string): Refusal | undefined =>
    rooms.someInService(test) ? { reason: 'has-rooms', subject, id } : undefined;
  const retired = { retired: true };

  switch (request.type) {
    case 'CreateHotel':
      return andThen(hotels.add({ ...request.hotel, retired: false }), (hotel) => ({ type: 'HotelCreated', hotel }));
    case 'ChangeHotel':
      return andThen(hotels.change(request.hotelId, {}), (hotel) => ({
        type: 'HotelChanged',
        hotel: changedHotel(hotel, request.changes),
      }));
    case 'RetireHotel':
      return (
        unless(({ hotelId }) => hotelId === request.hotelId, 'hotel', request.hotelId) ??
        andThen(hotels.change(request.hotelId, retired), (hotel) => ({ type: 'HotelRetired', hotel }))
      );
    case 'CreateRoomType':
      return andThen(types.add({ ...request.roomType, retired: false }), (roomType) => ({
        type: 'RoomTypeCreated',
        roomType,
      }));
    case 'ChangeRoomType':
      return andThen(types.change(request.typeId, request.changes), (roomType) => ({
        type: 'RoomTypeChanged',
        roomType,
      }));
    case 'RetireRoomType':
      return (
        unless(({ typeId }) => typeId === request.typeId, 'room-type', request.typeId) ??
        andThen(types.change(request.typeId, retired), (roomType) => ({ type: 'RoomTypeRetired', roomType }))
      );
    case 'CreateRoom':
      return andThen(
        andThen(andThen(rooms.add({ ...request.room, retired: false }), placed), (room) =>
          withSections(room, (id) => rooms.change(id, {})),
        ),
        (room) => ({
          type: 'RoomCreated',
          room: withoutRepeats(room),
        }),
      );
    case 'ChangeRoom':
      return andThen(
        andThen(rooms.change(request.roomId, {}), (room) => placed(changedRoom(room, request.changes), room)),
        (room) => ({
          type: 'RoomChanged',
          room: withoutRepeats(room),
        }),
      );
    case 'RetireRoom':
      if (rooms.someInService(({ sections = [] }) => sections.includes(request.roomId)))
        return { reason: 'is-a-section', id: request.roomId };
      return andThen(rooms.change(request.roomId, retired), (room) => ({ type: 'RoomRetired', room }));
    case 'AddRoomPhoto':
    case 'RemoveRoomPhoto':
      return andThen(rooms.change(request.roomId, {}), (room) => changePhotos(room, request, value));
  }
}

function andThen<Item extends Entry, const Next>(result: Item | Refusal, next: (item: Item) => Next): Next | Refusal {
  return 'reason' in result ? result : next(result);
}
