import { LAYOUTS, type Grant, type RoomView, type UserView } from '@roomlog/contracts';
import type { Sheet, SheetColumn } from '@roomlog/sheets';
import { nameIn, type Names } from './cells.js';

export function roomsSheet(name: string, { state: { hotels, rooms, roomTypes } }: Names): Sheet<RoomView> {
  const seats = LAYOUTS.map((layout): SheetColumn<RoomView> => ({
    heading: `Seats (${layout})`,
    width: 17,
    cell: ({ layouts }) => layouts?.[layout]?.capacity,
  }));
  return {
    name,
    columns: [
      { heading: 'Room', width: 24, cell: (room) => room.name },
      { heading: 'Hotel', width: 24, cell: ({ hotelId }) => nameIn(hotels, hotelId) },
      { heading: 'Type', width: 18, cell: ({ typeId }) => nameIn(roomTypes, typeId) },
      { heading: 'Seats', width: 8, cell: ({ capacity }) => capacity },
      ...seats,
      { heading: 'Amenities', width: 36, cell: ({ amenities }) => amenities.join(', ') },
      { heading: 'Set-up minutes', width: 15, cell: ({ setupMinutes }) => setupMinutes },
      { heading: 'Tear-down minutes', width: 18, cell: ({ teardownMinutes }) => teardownMinutes },
      { heading: 'Sections', width: 24, cell: ({ sections }) => sections?.map((id) => nameIn(rooms, id)).join(', ') },
      { heading: 'Room ID', width: 20, cell: ({ id }) => id },
      { heading: 'Hotel ID', width: 14, cell: ({ hotelId }) => hotelId },
    ],
  };
}

export function usersSheet({ state: { hotels } }: Names): Sheet<UserView> {
  const describe = ({ role, hotelId }: Grant): string =>
    `${role} (${hotelId ? nameIn(hotels, hotelId) : 'all hotels'})`;
  return {
    name: 'Users',
    columns: [
      { heading: 'Name', width: 26, cell: ({ name }) => name },
      { heading: 'Username', width: 20, cell: ({ username }) => username },
      { heading: 'Email', width: 30, cell: ({ email }) => email },
      { heading: 'Roles', width: 44, cell: ({ roles }) => roles.map(describe).join(', ') },
      { heading: 'Sign-in', width: 11, cell: ({ kind, invited }) => (invited ? 'invited' : (kind ?? 'password')) },
      { heading: 'User ID', width: 14, cell: ({ id }) => id },
    ],
  };
}
