import type { NewHotel, NewRoom, NewRoomType } from '@roomlog/contracts';

// All of it is invented.

export const SAMPLE_TYPES: NewRoomType[] = [
  { id: 'huddle', name: 'Huddle room' },
  { id: 'boardroom', name: 'Boardroom' },
  { id: 'seminar', name: 'Seminar room' },
  { id: 'ballroom', name: 'Ballroom' },
];

/** The type and the seats of each hotel's rooms, in the order of their names below. */
const FLOOR: [typeId: string, capacity: number][] = [
  ['huddle', 4],
  ['huddle', 6],
  ['boardroom', 12],
  ['boardroom', 12],
  ['boardroom', 18],
  ['seminar', 30],
  ['seminar', 60],
  ['ballroom', 220],
];

const HOTELS: [id: string, city: string, timeZone: string, rooms: string][] = [
  ['berlin', 'Berlin', 'Europe/Berlin', 'Alder Birch Cedar Elm Hazel Linden Maple Oak'],
  ['lisbon', 'Lisbon', 'Europe/Lisbon', 'Ave Cavado Douro Guadiana Lima Minho Mondego Tejo'],
  ['london', 'London', 'Europe/London', 'Finch Heron Kestrel Lark Linnet Robin Swift Wren'],
  ['new-york', 'New York', 'America/New_York', 'Amber Coral Garnet Jade Onyx Opal Pearl Topaz'],
  ['singapore', 'Singapore', 'Asia/Singapore', 'Clove Ginger Jasmine Lotus Nutmeg Orchid Pandan Saffron'],
];

export const SAMPLE_HOTELS: NewHotel[] = HOTELS.map(([id, city, timeZone]) => ({
  id,
  name: `Larkmere ${city}`,
  timeZone,
}));

export const SAMPLE_ROOMS: NewRoom[] = HOTELS.flatMap(([hotelId, , , names]) =>
  FLOOR.map(([typeId, capacity], index) => {
    const name = names.split(' ')[index] ?? '';
    return { id: `${hotelId}-${name.toLowerCase()}`, hotelId, name, typeId, capacity };
  }),
);
