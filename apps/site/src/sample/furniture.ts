// Pieces of SVG, on a canvas of 800 by 500 whose floor begins at 370.

export interface Scheme {
  readonly wall: string;
  readonly panel: string;
  readonly floor: string;
  readonly wood: string;
  readonly fabric: string;
  readonly accent: string;
  readonly sky: string;
}

const INK = '#2b3136';
const BRASS = '#c9a25a';
const LINEN = '#fbf7ef';

export const box = (
  x: number,
  y: number,
  width: number,
  height: number,
  fill: string,
  radius = 0,
  opacity = 1,
): string =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${fill}" opacity="${opacity}"/>`;

export const oval = (x: number, y: number, across: number, down: number, fill: string, opacity = 1): string =>
  `<ellipse cx="${x}" cy="${y}" rx="${across}" ry="${down}" fill="${fill}" opacity="${opacity}"/>`;

const shape = (path: string, fill: string, opacity = 1): string =>
  `<path d="${path}" fill="${fill}" opacity="${opacity}"/>`;

export const at = (x: number, y: number, piece: string, scale = 1): string =>
  `<g transform="translate(${x} ${y}) scale(${scale})">${piece}</g>`;

export const row = (count: number, from: number, step: number, piece: (x: number, index: number) => string): string =>
  Array.from({ length: count }, (_, index) => piece(from + index * step, index)).join('');

export function cityWindow(width: number, { sky, panel }: Scheme): string {
  const towers = row(width / 30, 0, 30, (x, index) => {
    const height = 40 + ((index * 47) % 75);
    return box(x, 230 - height, 28, height, panel, 0, 0.2 + (index % 3) * 0.08);
  });
  const sunlight = shape(`M0 310h${width}l90 130H50z`, '#fff', 0.13);
  const bars = row(width / 90 - 1, 88, 90, (x) => box(x, 0, 4, 230, LINEN));
  return (
    box(-7, -7, width + 14, 244, LINEN, 3) +
    box(0, 0, width, 230, sky) +
    oval(54, 56, 22, 22, '#fff', 0.8) +
    towers +
    bars +
    sunlight
  );
}

export function screen({ accent, fabric }: Scheme): string {
  const bars = row(5, 24, 24, (x, index) =>
    box(x, 84 - index * 11, 16, 22 + index * 11, index === 4 ? accent : fabric, 2),
  );
  const words = row(3, 52, 16, (y) => box(156, y, 44, 5, INK, 2, 0.25));
  return box(0, 0, 220, 128, INK, 6) + box(6, 6, 208, 116, LINEN, 2) + box(24, 20, 70, 7, INK, 3, 0.7) + bars + words;
}

export function plant(pot: string): string {
  const leaves = row(
    7,
    -48,
    16,
    (angle, index) =>
      `<g transform="rotate(${angle} 0 -40)">${oval(0, -95 - (index % 2) * 12, 11, 50, index % 2 ? '#3f7355' : '#5c9069')}</g>`,
  );
  return oval(0, 0, 34, 6, INK, 0.15) + leaves + shape('M-26-52h52l-7 52h-38z', pot);
}

export function pendant(drop: number): string {
  return (
    box(-1, 0, 2, drop, INK) +
    oval(0, drop + 24, 10, 8, '#ffe9b0') +
    shape(`M-30 ${drop + 24}a30 26 0 0 1 60 0z`, BRASS)
  );
}

export function chandelier(): string {
  const candles = row(7, -54, 18, (x) => box(x - 1, 62, 2, 16, BRASS) + oval(x, 58, 4, 7, '#fff3cf'));
  const drops = row(9, -48, 12, (x) => oval(x, 112 - Math.abs(x) / 2, 2.5, 6, '#fff', 0.85));
  return (
    oval(0, 72, 86, 54, '#ffe9b0', 0.16) +
    box(-1, 0, 2, 80, BRASS) +
    shape('M-60 76q60 34 120 0z', BRASS) +
    candles +
    drops
  );
}

/** Stands on its origin. */
export function chair(fabric: string): string {
  const legs = box(-22, -46, 4, 46, INK) + box(18, -46, 4, 46, INK);
  return (
    oval(0, 0, 32, 5, INK, 0.14) +
    legs +
    box(-26, -120, 52, 68, fabric, 14) +
    box(-30, -58, 60, 15, fabric, 7) +
    box(-30, -58, 60, 15, INK, 7, 0.2)
  );
}

export function table(width: number, { wood }: Scheme): string {
  const half = width / 2;
  const legs = box(24 - half, -70, 10, 70, INK) + box(half - 34, -70, 10, 70, INK);
  const top =
    shape(`M${30 - half}-104h${width - 60}l30 26H${-half}z`, wood) +
    box(-half, -78, width, 10, wood) +
    box(-half, -78, width, 10, INK, 0, 0.25);
  return (
    legs +
    top +
    row(
      Math.floor(width / 100),
      54 - half,
      100,
      (x) => shape(`M${x}-98h30l3 12h-36z`, LINEN) + box(x + 42, -106, 8, 15, '#fff', 2, 0.7),
    )
  );
}

export function banquetTable({ fabric, accent }: Scheme): string {
  const cloth = shape('M-78-62l-6 62q84 16 168 0l-6-62z', '#e9e1d2') + oval(0, -62, 78, 14, LINEN);
  const flowers =
    box(-4, -88, 8, 26, BRASS, 3) +
    oval(0, -92, 18, 9, '#5c9069') +
    row(3, -10, 10, (x) => oval(x, -103 + Math.abs(x) / 2, 8, 8, accent));
  return row(2, -52, 104, (x) => at(x, -14, chair(fabric), 0.8)) + oval(0, 4, 96, 11, INK, 0.16) + cloth + flowers;
}
