import type { BookingView } from '@roomlog/contracts';
import type { Locator, Page } from 'playwright-core';
import type { Agent } from '../system/site-handle.js';

/** A Wednesday that is always ahead, far from a change of the clocks. */
export const DAY = '2091-05-16';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** From now, to the whole minute. */
export const inMinutes = (minutes: number): string =>
  `${new Date(Date.now() + minutes * 60_000).toISOString().slice(0, 16)}Z`;

/** A bare clock time is on `DAY`. */
export async function book(agent: Agent, roomId: string, from: string, to: string, more = {}): Promise<BookingView> {
  const [start, end] = [from, to].map((time) => (time.includes('T') ? time : `${DAY}T${time}`));
  const answer = await agent.post('/bookings').send({ roomId, start, end, title: 'Review', ...more });
  if (answer.status !== 201) throw new Error(answer.text);
  return answer.body as BookingView;
}

/** As the site has them, such as "2091-05-16T09:00 2091-05-16T10:00". */
export async function timesAtSite(agent: Agent, roomId: string): Promise<string[]> {
  const { items } = (await agent.get(`/bookings?roomId=${roomId}`)).body as { items: BookingView[] };
  return items.map(({ start, end }) => `${start.slice(0, 16)} ${end.slice(0, 16)}`);
}

export const onDay = (start: string, end: string, day = DAY): string => `${day}T${start} ${day}T${end}`;

export const lane = (page: Page, name: string | RegExp): Locator => page.getByRole('group', { name, exact: true });

export const bar = (page: Page, { id }: BookingView): Locator => page.locator(`[data-booking="${id}"]`);

async function boxOf(locator: Locator): Promise<Point & { width: number; height: number }> {
  const box = await locator.boundingBox();
  if (!box) throw new Error('it is not drawn');
  return box;
}

const trackOf = (row: Locator): Locator => row.locator('[data-track]:not([data-loading])');

/** Where an hour of the day, such as 9.5, lies in a lane of one day. */
export async function pointAt(row: Locator, hour: number): Promise<Point> {
  const { x, y, width, height } = await boxOf(trackOf(row));
  return { x: x + (width * hour) / 24, y: y + height / 2 };
}

/** The hours between which the only booking of a lane is drawn, or something else in it. */
export async function drawnHours(row: Locator, selector = '[data-booking]'): Promise<number[]> {
  const { x, width } = await boxOf(row.locator(selector));
  const track = await boxOf(trackOf(row));
  return [x, x + width].map((edge) => Math.abs(Math.round(((edge - track.x) / track.width) * 96) / 4));
}

/** Leaves the button down. */
export async function pull(page: Page, from: Point, to: Point): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
}

export async function drag(row: Locator, fromHour: number, toHour: number): Promise<void> {
  await pull(row.page(), await pointAt(row, fromHour), await pointAt(row, toHour));
  await row.page().mouse.up();
}

/** Rests a finger until the timeline takes it for a drag, moves it and lifts it. */
export async function dragByTouch(row: Locator, fromHour: number, toHour: number, toRow = row): Promise<void> {
  const screen = await row.page().context().newCDPSession(row.page());
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [await pointAt(row, fromHour)] });
  await row.locator('[data-sketch]').waitFor();
  for (const hour of [(fromHour + toHour) / 2, toHour]) {
    await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [await pointAt(toRow, hour)] });
  }
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}
