import type { NewRoom } from '@roomlog/contracts';
import type { Furnishing } from './furnishing.js';
import { SHOWCASE_HOTEL } from './sample-showcase.js';
import { hourOn } from './sample-time.js';

const DESK_TYPE = { id: 'desk', name: 'Desk' };

/** Three banks of four. */
const BANKS: [letter: string, amenities: string[]][] = [
  ['A', ['Screen', 'Daylight']],
  ['B', ['Screen', 'Standing desk']],
  ['C', ['Quiet zone']],
];

export const SAMPLE_DESKS: NewRoom[] = BANKS.flatMap(([letter, amenities]) =>
  [1, 2, 3, 4].map((number) => ({
    id: `${SHOWCASE_HOTEL}-desk-${letter.toLowerCase()}${number}`,
    hotelId: SHOWCASE_HOTEL,
    name: `Desk ${letter}${number}`,
    typeId: DESK_TYPE.id,
    capacity: 1,
    amenities,
    desk: true,
  })),
);

export async function sampleDesks({ decide, nowAt }: Furnishing): Promise<void> {
  await decide({ type: 'CreateRoomType', roomType: DESK_TYPE });
  await Promise.all(SAMPLE_DESKS.map((room) => decide({ type: 'CreateRoom', room })));
  const [start, end] = [hourOn(nowAt(SHOWCASE_HOTEL), 1, 8), hourOn(nowAt(SHOWCASE_HOTEL), 1, 13)];
  await decide({ type: 'BookRoom', roomId: `${SHOWCASE_HOTEL}-desk-a1`, start, end }, { title: 'Desk' });
}
