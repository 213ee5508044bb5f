import type { NewHotel, NewRoom, NewRoomType } from '@roomlog/contracts';

// All of it is invented.

export const SAMPLE_TYPES: NewRoomType[] = [
  { id: 'huddle', name: 'Huddle room' },
  { id: 'boardroom', name: 'Boardroom' },
  { id: 'seminar', name: 'Seminar room' },
  { id: 'ballroom', name: 'Ballroom' },
];

const SMALL = ['Wi-Fi', 'Screen'];
const BOARD = [...SMALL, 'Video conferencing'];
const LARGE = ['Wi-Fi', 'Projector', 'Sound system', 'Step-free access'];

/** The type, seats and amenities of each hotel's rooms, in the order of their names below. */
const FLOOR: [typeId: string, capacity: number, amenities: string[]][] = [
  ['huddle', 4, [...SMALL, 'Whiteboard']],
  ['huddle', 6, [...BOARD, 'Daylight']],
  ['boardroom', 12, [...BOARD, 'Whiteboard', 'Daylight']],
  ['boardroom', 12, [...SMALL, 'Coffee', 'Step-free access']],
  ['boardroom', 18, [...BOARD, 'Coffee', 'Daylight', 'Air conditioning']],
  ['seminar', 30, ['Wi-Fi', 'Projector', 'Whiteboard', 'Daylight']],
  ['seminar', 60, [...LARGE, 'Catering', 'Air conditioning']],
  ['ballroom', 220, [...LARGE, 'Stage', 'Catering', 'Air conditioning']],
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
  FLOOR.map(([typeId, capacity, amenities], index) => {
    const name = names.split(' ')[index] ?? '';
    return { id: `${hotelId}-${name.toLowerCase()}`, hotelId, name, typeId, capacity, amenities };
  }),
);
