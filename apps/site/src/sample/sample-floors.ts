import type { Shape } from '@roomlog/contracts';
import { encodePicture, PLAN } from '../pictures/picture-encoder.js';
import type { Furnishing } from './furnishing.js';
import { SAMPLE_DESKS } from './sample-desks.js';
import { SHOWCASE_HOTEL } from './sample-showcase.js';

const [WIDTH, HEIGHT] = [1600, 1000];

type Box = [x: number, y: number, width: number, height: number];

interface Drawing {
  readonly name: string;
  /** By their ids, less the hotel's. */
  readonly rooms: Record<string, Box>;
  /** Outlines without walls of their own. */
  readonly inside?: Record<string, Box>;
  readonly others: Box[];
}

const desks = SAMPLE_DESKS.map(({ id }, index): [string, Box] => [
  id.slice(SHOWCASE_HOTEL.length + 1),
  [600 + 330 * Math.floor(index / 4) + 135 * (index % 2), 620 + 135 * Math.floor((index % 4) / 2), 125, 125],
]);

const FLOORS: Drawing[] = [
  {
    name: 'Ground floor',
    rooms: {
      'oak-a': [40, 40, 320, 400],
      'oak-b': [360, 40, 320, 400],
      'oak-c': [680, 40, 360, 400],
      maple: [1040, 40, 520, 400],
      linden: [1140, 600, 420, 360],
      hazel: [40, 600, 400, 360],
    },
    others: [
      [440, 760, 180, 200],
      [960, 760, 180, 200],
    ],
  },
  {
    name: 'First floor',
    rooms: {
      alder: [40, 40, 280, 360],
      birch: [320, 40, 320, 360],
      cedar: [640, 40, 460, 360],
      elm: [1100, 40, 460, 360],
    },
    inside: Object.fromEntries(desks),
    others: [
      [40, 560, 240, 400],
      [280, 760, 220, 200],
    ],
  },
];

function svgOf({ rooms, inside = {}, others }: Drawing): string {
  const box = ([x, y, width, height]: Box, paint: string): string =>
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" ${paint}/>`;
  const walls = 'stroke="#3d4747" stroke-width="8"';
  // Each room opens on to the corridor.
  const door = ([x, y, , height]: Box): string =>
    box([x + 40, (y < HEIGHT / 2 ? y + height : y) - 6, 70, 12], 'fill="#f4f1ea"');
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">${[
    box([0, 0, WIDTH, HEIGHT], 'fill="#fff"'),
    box([40, 40, WIDTH - 80, HEIGHT - 80], `fill="#f4f1ea" ${walls}`),
    ...Object.values(rooms).map((room) => box(room, `fill="#fff" ${walls}`)),
    ...others.map((other) => box(other, `fill="#dfe3e3" ${walls}`)),
    ...Object.values(inside).map((desk) => box(desk, 'fill="#fff" stroke="#9aa5a5" stroke-width="3"')),
    ...[...Object.values(rooms), ...others].map(door),
  ].join('')}</svg>`;
}

function shapeOf([name, [x, y, width, height]]: [string, Box]): Shape {
  const corner = (across: number, down: number): [number, number] => [
    Math.round(((x + across) / WIDTH) * 10_000),
    Math.round(((y + down) / HEIGHT) * 10_000),
  ];
  return {
    roomId: `${SHOWCASE_HOTEL}-${name}`,
    corners: [corner(0, 0), corner(width, 0), corner(width, height), corner(0, height)],
  };
}

export async function sampleFloors({ decide }: Furnishing): Promise<void> {
  for (const [level, drawing] of FLOORS.entries()) {
    const { outcome } = await decide({
      type: 'CreateFloor',
      hotelId: SHOWCASE_HOTEL,
      terms: { name: drawing.name, level },
    });
    const [event] = outcome.status === 'accepted' ? outcome.events : [];
    if (!event || !('floor' in event)) return;
    const floorId = event.floor.id;
    const { photo, ...plan } = await encodePicture(Buffer.from(svgOf(drawing)), PLAN);
    await decide({ type: 'SetFloorPlan', floorId, plan }, { photo });
    const shapes = Object.entries({ ...drawing.rooms, ...drawing.inside }).map(shapeOf);
    await decide({ type: 'ChangeFloor', floorId, changes: { shapes } });
  }
}
