import { TARGET_CALLERS } from './rows.js';
import { type Comparison, ratioOf } from './table.js';

const HEADING = "Roomlog's rate, as a multiple of PostgreSQL's";
const [WIDTH, LEFT, RIGHT, TOP, LINE] = [800, 330, 60, 56, 28];
const [INK, AHEAD, BEHIND] = ['#1f2328', '#0969da', '#bc4c00'];

/** Each row's rate as a multiple of PostgreSQL's. It has its own background, so it reads the same on a dark page. */
export function chart(comparisons: readonly Comparison[]): string {
  const bars = comparisons
    .filter(({ row }) => !row.besidePlain)
    .map((comparison) => {
      const { row, callers } = comparison;
      const isUsual = callers === TARGET_CALLERS;
      const title = isUsual ? row.title : `${row.title}, ${callers === 1 ? 'one caller' : `${callers} callers`}`;
      return { title, isUsual, ratio: ratioOf(comparison), target: isUsual ? row.target : undefined };
    })
    .toSorted((a, b) => Number(b.isUsual) - Number(a.isUsual));
  const most = Math.ceil(Math.max(1, ...bars.flatMap(({ ratio, target = 0 }) => [ratio, target])));
  const x = (ratio: number): number => Math.round(LEFT + (ratio / most) * (WIDTH - LEFT - RIGHT));
  const bottom = TOP + bars.length * LINE;
  const text = (left: number, top: number, anchor: string, words: string, more = ''): string =>
    `<text x="${left}" y="${top}" text-anchor="${anchor}"${more}>${words}</text>`;

  const grid = Array.from({ length: most + 1 }, (_, ratio) => ratio)
    .filter((ratio) => ratio === 1 || ratio % Math.ceil(most / 10) === 0)
    .flatMap((ratio) => [
      `<path d="M${x(ratio)} ${TOP - 4}V${bottom}" stroke="${ratio === 1 ? '#59636e' : '#d1d9e0'}"/>`,
      text(x(ratio), bottom + 18, 'middle', `${ratio}×`),
    ]);
  const rows = bars.flatMap(({ title, ratio, target }, index) => {
    const top = TOP + index * LINE;
    return [
      text(LEFT - 10, top + 17, 'end', title),
      `<path d="M${LEFT} ${top + 12}H${x(ratio)}" stroke="${ratio < 1 ? BEHIND : AHEAD}" stroke-width="16"/>`,
      ...(target ? [`<path d="M${x(target)} ${top}v24" stroke="${INK}" stroke-width="3"/>`] : []),
      text(WIDTH - 14, top + 17, 'end', ratio.toFixed(2), ' font-weight="600"'),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 32}" width="${WIDTH}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="${INK}">`,
    `<title>${HEADING}</title>`,
    '<rect width="100%" height="100%" rx="6" fill="#fff"/>',
    text(14, 22, 'start', HEADING, ' font-size="15" font-weight="600"'),
    text(
      14,
      41,
      'start',
      `At ${TARGET_CALLERS} callers unless it says otherwise. Below 1×, Roomlog is slower. A black mark is a target.`,
    ),
    ...grid,
    ...rows,
    '</svg>\n',
  ].join('\n');
}
