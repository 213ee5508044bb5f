import { request } from '../../../test/api/routes/request.js';
import type { Scene } from '../../../test/api/routes/scene.js';
import { attemptOf, routeOf, TABLE, type Row } from '../../../test/api/routes/table.js';
import { inTurn } from '../../timing.js';
import type { Timings } from '../timings.js';
import { TABLET_ROWS, WIDE_ROWS } from './more-rows.js';

/** Up to the last byte, or for a stream the first. What the request acts on is made beforehand. */
async function timeOnce(scene: Scene, row: Row) {
  const caller = scene.cast['chain admin'];
  const attempt = await attemptOf(row, scene, caller);
  const began = performance.now();
  const response = await request(scene, routeOf(row), attempt, caller);
  const isEndless = response.headers.get('content-type')?.startsWith('text/event-stream');
  await (isEndless ? response.body?.cancel() : response.arrayBuffer());
  return { milliseconds: performance.now() - began, status: response.status };
}

export async function timeRoutes(scene: Scene): Promise<Pick<Timings, 'routes' | 'refused'>> {
  const ofPeople = TABLE.filter(([name]) => !TABLET_ROWS.some(([route]) => route === name));
  const statuses = new Map<string, number>();
  const routes = await inTurn([...ofPeople, ...TABLET_ROWS, ...WIDE_ROWS], async (row) => {
    const [first, ...more] = await inTurn([row, row, row], () => timeOnce(scene, row));
    const { status, milliseconds } = first!;
    statuses.set(routeOf(row), Math.min(status, statuses.get(routeOf(row)) ?? status));
    const again = more.filter((each) => each.status === status).map((each) => each.milliseconds);
    return { name: row[0], first: milliseconds, again: again.length > 0 ? Math.min(...again) : undefined };
  });
  return { routes, refused: [...statuses].flatMap(([route, status]) => (status < 400 ? [] : `${route} (${status})`)) };
}
