import type { NewHotel, NewRoom, NewRoomType, Policy, Stock } from '@roomlog/contracts';
import { A, B, C, HALL, HALL_PARTS } from './sample-hall.js';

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

const seminar = (seats: number): Partial<NewRoom> => ({
  setupMinutes: 15,
  teardownMinutes: 15,
  layouts: { theatre: { capacity: seats }, classroom: { capacity: seats * 0.6 }, boardroom: { capacity: seats * 0.4 } },
});

const BALLROOM: Partial<NewRoom> = {
  setupMinutes: 60,
  teardownMinutes: 30,
  layouts: {
    theatre: { capacity: 220 },
    classroom: { capacity: 120 },
    banquet: { capacity: 160, setupMinutes: 120, teardownMinutes: 60 },
  },
  policy: { approval: true, shortestMinutes: 120 },
};

/** Each hotel's rooms, in the order of their names below. */
const FLOOR: [typeId: string, capacity: number, amenities: string[], settings?: Partial<NewRoom>][] = [
  ['huddle', 4, [...SMALL, 'Whiteboard']],
  ['huddle', 6, [...BOARD, 'Daylight']],
  ['boardroom', 12, [...BOARD, 'Whiteboard', 'Daylight']],
  ['boardroom', 12, [...SMALL, 'Coffee', 'Step-free access']],
  ['boardroom', 18, [...BOARD, 'Coffee', 'Daylight', 'Air conditioning']],
  ['seminar', 30, ['Wi-Fi', 'Projector', 'Whiteboard', 'Daylight'], seminar(30)],
  ['seminar', 60, [...LARGE, 'Catering', 'Air conditioning'], seminar(60)],
  ['ballroom', 220, [...LARGE, 'Stage', 'Catering', 'Air conditioning'], BALLROOM],
];

const HOTELS: [id: string, city: string, timeZone: string, rooms: string][] = [
  ['berlin', 'Berlin', 'Europe/Berlin', 'Alder Birch Cedar Elm Hazel Linden Maple Oak'],
  ['lisbon', 'Lisbon', 'Europe/Lisbon', 'Ave Cavado Douro Guadiana Lima Minho Mondego Tejo'],
  ['london', 'London', 'Europe/London', 'Finch Heron Kestrel Lark Linnet Robin Swift Wren'],
  ['new-york', 'New York', 'America/New_York', 'Amber Coral Garnet Jade Onyx Opal Pearl Topaz'],
  ['singapore', 'Singapore', 'Asia/Singapore', 'Clove Ginger Jasmine Lotus Nutmeg Orchid Pandan Saffron'],
];

const OPENING_HOURS: Policy['openingHours'] = [
  { days: ['mon', 'tue', 'wed', 'thu', 'fri'], from: '07:00', to: '22:00' },
  { days: ['sat', 'sun'], from: '08:00', to: '20:00' },
];

/** Berlin has none, so that the examples in the documents work at any time. */
const POLICIES: Record<string, Policy> = {
  lisbon: {
    openingHours: OPENING_HOURS,
    closures: [{ name: 'Portugal Day', start: '2020-06-10', end: '2020-06-11', yearly: true }],
  },
  london: {
    openingHours: OPENING_HOURS,
    closures: [{ name: 'Christmas Day', start: '2020-12-25', end: '2020-12-26', yearly: true }],
    horizonDays: 365,
  },
};

const STOCKS: Record<string, Stock> = {
  berlin: [
    { id: 'projector', name: 'Portable projector', count: 3 },
    { id: 'microphone', name: 'Wireless microphone', count: 6 },
    { id: 'flip-chart', name: 'Flip chart', count: 8 },
  ],
};

export const SAMPLE_HOTELS: NewHotel[] = HOTELS.map(([id, city, timeZone]) => ({
  id,
  name: `Larkmere ${city}`,
  timeZone,
  policy: POLICIES[id],
  equipment: STOCKS[id],
}));

const FLOORS: NewRoom[] = HOTELS.flatMap(([hotelId, , , names]) =>
  FLOOR.map(([typeId, capacity, amenities, settings], index) => {
    const name = names.split(' ')[index] ?? '';
    return { id: `${hotelId}-${name.toLowerCase()}`, hotelId, name, typeId, capacity, amenities, ...settings };
  }),
);

export const SAMPLE_ROOMS: NewRoom[] = [
  ...FLOORS.map((room) => (room.id === HALL ? { ...room, sections: [A, B, C] } : room)),
  ...HALL_PARTS,
];
