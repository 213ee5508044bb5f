import type { NewRoom } from '@roomlog/contracts';

/** The one ballroom that divides. */
export const HALL = 'berlin-oak';
export const [A, B, C, AB] = [`${HALL}-a`, `${HALL}-b`, `${HALL}-c`, `${HALL}-ab`] as const;

const part = (id: string, name: string, typeId: string, capacity: number): NewRoom => ({
  id,
  hotelId: 'berlin',
  name,
  typeId,
  capacity,
  amenities: ['Wi-Fi', 'Projector', 'Sound system', 'Step-free access', 'Air conditioning'],
  setupMinutes: 30,
  teardownMinutes: 30,
  layouts: { theatre: { capacity }, classroom: { capacity: capacity * 0.6 } },
});

export const HALL_PARTS: NewRoom[] = [
  part(A, 'Oak A', 'seminar', 70),
  part(B, 'Oak B', 'seminar', 70),
  part(C, 'Oak C', 'seminar', 80),
  { ...part(AB, 'Oak A+B', 'ballroom', 140), sections: [A, B] },
];

/** How the walls stand, day after day from today. */
const ARRANGEMENTS: string[][] = [[AB, C], [HALL], [A, B, C]];

export const isOfHall = (roomId: string): boolean => ARRANGEMENTS.flat().includes(roomId);

/** Rooms that overlap are never booked on one day, so that no booking is refused. */
export function isWalledOff(roomId: string, days: number): boolean {
  return isOfHall(roomId) && !ARRANGEMENTS.at(days % ARRANGEMENTS.length)?.includes(roomId);
}
