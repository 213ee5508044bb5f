import {
  at,
  banquetTable,
  box,
  chair,
  chandelier,
  cityWindow,
  oval,
  pendant,
  plant,
  row,
  screen,
  table,
  type Scheme,
} from './furniture.js';

export const SCHEMES = [
  {
    wall: '#e9e4d8',
    panel: '#2f5f5a',
    floor: '#c4a27a',
    wood: '#8f6240',
    fabric: '#3f8078',
    accent: '#dd9a4a',
    sky: '#cfe6ee',
  },
  {
    wall: '#f0e1d1',
    panel: '#9c5740',
    floor: '#a9866a',
    wood: '#e0bd8e',
    fabric: '#c27a55',
    accent: '#4f7c82',
    sky: '#fbdcb8',
  },
  {
    wall: '#dde3e8',
    panel: '#2e405c',
    floor: '#a5a9ae',
    wood: '#b5875a',
    fabric: '#4f6d96',
    accent: '#d9b25c',
    sky: '#bfdaf2',
  },
] as const satisfies Scheme[];

const slats = (x: number, width: number, { panel }: Scheme): string =>
  box(x, 0, width, 370, panel) + row(width / 20, x + 9, 20, (left) => box(left, 0, 2, 370, '#000', 0, 0.13));

const FURNISHINGS: Record<string, (scheme: Scheme) => string> = {
  huddle: (scheme) =>
    slats(380, 420, scheme) +
    at(90, 60, cityWindow(180, scheme)) +
    at(480, 120, screen(scheme)) +
    oval(400, 446, 270, 36, scheme.panel, 0.3) +
    at(330, 0, pendant(110)) +
    row(2, 350, 100, (x) => at(x, 420, chair(scheme.fabric), 1.15)) +
    at(400, 452, table(230, scheme), 1.15) +
    row(2, 215, 370, (x) => at(x, 456, chair(scheme.accent), 1.25)) +
    at(725, 410, plant(scheme.wall), 1.15),
  boardroom: (scheme) =>
    slats(500, 300, scheme) +
    at(70, 60, cityWindow(360, scheme)) +
    at(540, 120, screen(scheme)) +
    oval(400, 450, 350, 32, scheme.panel, 0.3) +
    row(3, 160, 135, (x) => at(x, 0, pendant(84))) +
    row(5, 200, 100, (x) => at(x, 412, chair(scheme.fabric))) +
    at(400, 446, table(540, scheme)) +
    row(2, 250, 300, (x) => at(x, 480, chair(scheme.fabric), 1.08)) +
    at(745, 405, plant(scheme.accent)),
  seminar: (scheme) =>
    slats(200, 400, scheme) +
    row(2, 55, 600, (x) => at(x, 60, cityWindow(90, scheme))) +
    at(246, 70, screen(scheme), 1.4) +
    box(520, 296, 50, 88, scheme.wood, 3) +
    box(510, 286, 70, 12, scheme.accent, 3) +
    at(225, 384, plant(scheme.wall), 0.7) +
    row(2, 95, 400, (left) => row(4, left, 70, (x) => at(x, 440, chair(scheme.fabric), 0.85))) +
    row(2, 25, 486, (left) => row(4, left, 88, (x) => at(x, 510, chair(scheme.accent), 1.1))),
  ballroom: (scheme) =>
    row(2, 60, 590, (x) => at(x, 60, cityWindow(90, scheme))) +
    slats(200, 400, scheme) +
    at(301, 160, screen(scheme), 0.9) +
    row(2, 190, 360, (left) =>
      row(4, left, 15, (x, fold) => box(x, -8, 16, 356, scheme.fabric, 7, fold % 2 ? 0.85 : 1)),
    ) +
    box(180, 342, 440, 38, scheme.wood, 3) +
    row(2, 250, 300, (x) => at(x, 0, chandelier(), 1.05)) +
    at(400, 430, banquetTable(scheme), 0.8) +
    row(2, 165, 470, (x) => at(x, 468, banquetTable(scheme), 1.15)),
};

/** An illustration of a type of room, as SVG. It has no text, and so needs no fonts. */
export function drawRoom(typeId: string, scheme: Scheme): string {
  const floor = box(0, 370, 800, 130, scheme.floor) + row(5, 370, 28, (y) => box(0, y, 800, 1.5, '#000', 0, 0.07));
  const content = box(0, 0, 800, 370, scheme.wall) + floor + (FURNISHINGS[typeId]?.(scheme) ?? '');
  return `<svg xmlns="http://www.w3.org/2000/svg" width="800" height="500">${content}</svg>`;
}
