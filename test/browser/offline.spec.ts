import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, dayIn, field, findOn, openForm, startChain } from './front-desk.js';
import { book, inMinutes } from './timeline-page.js';

const BOOKINGS = '**/api/v1/bookings';
const API = '**/api/v1/**';

const onDevice = (page: Page) => page.evaluate<string>('JSON.stringify([localStorage, sessionStorage])');
const waiting = (page: Page) => page.getByText('Not confirmed yet').waitFor();
const booked = (page: Page) => page.getByText(/^Booked\./).waitFor();

/** Fills with the key of each sending. */
function keysSent(page: Page): string[] {
  const keys: string[] = [];
  page.context().on('request', (request) => {
    if (request.url().endsWith('/v1/bookings')) keys.push(request.headers()['idempotency-key'] ?? '');
  });
  return keys;
}

describe.skipIf(noBrowser)('a device that gets no answer', () => {
  let system: System;
  beforeAll(async () => void (system = await startChain()));
  afterAll(() => system[Symbol.asyncDispose]());

  const bookingsOn = async (day: string) =>
    (await system.sites[0].list('/bookings')).filter(({ start }) => start.startsWith(day));

  async function fillIn(day: string, options = {}): Promise<Page> {
    const page = await openPage(system.sites[0], findOn(day), { viewport: 'phone', ...options });
    await openForm(page, 'Fuji');
    await field(page, 'Customer').fill('Ada Lovelace');
    return page;
  }

  test('keeps its form over a reload, and books by itself with one key when the network returns', async () => {
    const day = dayIn(7);
    const page = await fillIn(day);
    const keys = keysSent(page);
    expect(await onDevice(page)).not.toContain('Lovelace');

    await page.context().setOffline(true);
    await expect.poll(() => onDevice(page)).toContain('Lovelace');
    await page.route(API, (route) => route.abort());
    await page.context().setOffline(false);
    await page.reload();
    await page.getByText('kept on this device, and is not confirmed').waitFor();
    await page.unrouteAll();
    await page.reload();
    expect(await field(page, 'Customer').inputValue()).toBe('Ada Lovelace');

    await page.context().setOffline(true);
    await button(page, 'Confirm booking').click();
    await waiting(page);
    expect(await field(page, 'Customer').isDisabled()).toBe(true);
    await expectAccessible(page);
    await shoot(page, 'offline-form');
    await page.context().setOffline(false);

    await booked(page);
    expect(await bookingsOn(day)).toMatchObject([{ customer: { name: 'Ada Lovelace' } }]);
    expect([keys.length > 1, new Set(keys).size]).toEqual([true, 1]);
    expect(await onDevice(page)).not.toContain('Lovelace');
  });

  test('shows, in a new tab, the booking whose answer a discarded tab lost', async () => {
    const day = dayIn(8);
    const page = await fillIn(day);
    await page.route(BOOKINGS, (route) => route.fetch().then(() => route.abort()));
    await button(page, 'Confirm booking').click();
    await waiting(page);
    expect(await page.getByText('An earlier request holds this room').count()).toBe(0);
    const [made] = await bookingsOn(day);
    await page.close();

    const next = await page.context().newPage();
    await next.goto('/account');
    await next.getByText(`Booked. The confirmation number is ${made?.id}`).waitFor();
    expect(await bookingsOn(day)).toHaveLength(1);
    expect(await onDevice(next)).not.toContain('Lovelace');
  });

  test('goes on once the form is closed, and gives it back if the room was taken meanwhile', async () => {
    const day = dayIn(9);
    const page = await fillIn(day, { user: await system.addUser({ role: 'member' }), viewport: 'desk' });
    await page.route(BOOKINGS, (route) => route.abort());
    await button(page, 'Confirm booking').click();
    await button(page, 'Close, and keep trying').click();
    await button(page, 'Stop trying').waitFor();
    await shoot(page, 'offline-notice');

    await book(system.admin, 'fuji', `${day}T13:00`, `${day}T16:00`);
    await page.unrouteAll();
    await page.evaluate('dispatchEvent(new Event("online"))');
    await button(page, 'Open the form').click();
    expect(await onDevice(page)).not.toContain('Lovelace');
    await button(page, /^Hakone, same time/).click();

    await booked(page);
    expect(await bookingsOn(day)).toContainEqual(
      expect.objectContaining({ roomId: 'hakone', customer: { name: 'Ada Lovelace' } }),
    );
  });

  test.each(['an hour', 'signing out', 'another user'])('keeps no details after %s, and sends nothing', async (end) => {
    const page = await fillIn(dayIn(10), { user: await system.addUser({ role: 'member' }) });
    await page.route(BOOKINGS, (route) => route.abort());
    await button(page, 'Confirm booking').click();
    await button(page, 'Close, and keep trying').click();
    expect(await onDevice(page)).toContain('Lovelace');

    if (end === 'an hour') {
      await page.clock.setFixedTime(Date.now() + 61 * 60_000);
      await page.reload();
      await page.getByText('Never answered, and no longer sent').waitFor();
    } else if (end === 'signing out') {
      await button(page, /^Account of/).click();
      await page.getByRole('menuitem', { name: 'Sign out' }).click();
      await page.getByRole('heading', { name: 'Sign in' }).waitFor();
    } else {
      const { username, password, name } = await system.addUser({ role: 'member' });
      const signIn = { headers: { 'roomlog-client': 'web' }, data: { username, password } };
      await page.request.post('/api/v1/sessions', signIn);
      await page.unrouteAll();
      await page.evaluate('dispatchEvent(new Event("online"))');
      await button(page, `Account of ${name}`).waitFor();
    }

    await expect.poll(() => onDevice(page)).not.toContain('Lovelace');
    expect(await page.getByText('Not confirmed yet').count()).toBe(0);
    expect(await bookingsOn(dayIn(10))).toEqual([]);
  });

  test('waits as long as a busy site asks, and then books now and checks in', async () => {
    const { id } = await book(system.admin, 'nikko', inMinutes(5), inMinutes(65));
    const page = await openPage(system.sites[0], '/now?hotel=tokyo', { viewport: 'phone' });
    const keys = keysSent(page);
    const busy = (status: number, code: string, seconds: number) => ({
      status,
      headers: { 'retry-after': String(seconds) },
      json: { status, code },
    });
    await page.route(BOOKINGS, (route) => route.fulfill(busy(429, 'too-many-requests', 300)), { times: 1 });
    await button(page, '15 min in Fuji').click();
    await page.getByText('The site is too busy just now.').waitFor();
    await Promise.all([page.waitForResponse('**/sessions/current'), button(page, 'Try now').click()]);
    await shoot(page, 'offline-busy');
    expect(keys).toHaveLength(1);

    await page.goto(`/bookings/${id}`);
    await booked(page);
    expect(keys).toEqual([keys[0], keys[0]]);

    await page.route('**/check-in', (route) => route.fulfill(busy(503, 'overloaded', 1)), { times: 1 });
    await button(page, 'Check in').click();
    await page.getByText(`Booking ${id} is checked in`).waitFor();
  });
});
