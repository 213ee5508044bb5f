import type { ScreenTerms } from '@roomlog/contracts';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { addScreen } from '../api/building/tablet.js';
import { book } from '../api/hotel-chain.js';
import type { System } from '../system/start-system.js';
import { between } from '../system/times.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, field, startChain } from './front-desk.js';
import { printedBy } from './paper.js';

describe.skipIf(noBrowser)('screens', () => {
  let system: System;
  beforeAll(async () => {
    system = await startChain();
  });
  afterAll(() => system[Symbol.asyncDispose]());

  async function tabletWith(code: string, viewport: 'desk' | 'tablet' = 'desk') {
    const page = await openPage(system.sites[0], '/screen', { user: null, viewport });
    await page.getByLabel('Code').fill(code);
    await button(page, 'Pair').click();
    return page;
  }
  const tablet = async (terms: Partial<ScreenTerms>) =>
    tabletWith((await addScreen(system, { hotelId: 'tokyo', ...terms })).code, 'tablet');

  test('a door sign is paired, acts on its room, says when it is stale, comes back, and is revoked', async () => {
    const admin = await openPage(system.sites[0], '/admin/screens?hotel=tokyo');
    await button(admin, 'Add a screen').click();
    await field(admin, 'Room').click();
    await admin.getByRole('option', { name: 'Fuji' }).click();
    await button(admin, 'Save').click();
    const sign = await tabletWith(await admin.getByRole('dialog').getByRole('status').innerText());
    await button(admin, 'Done').click();
    const says = (state: string) => sign.getByRole('heading', { name: state, exact: true }).waitFor();

    await says('Free');
    await book(system.admin, { roomId: 'fuji', ...between(90, 120), title: 'Project Heron', private: true });
    await sign.getByText('Reserved').waitFor();
    await shoot(sign, 'door-free');
    await button(sign, 'Book 30 min').click();
    await button(sign, 'Extend 15 min').click();
    await button(sign, 'Check in').click();
    await button(sign, 'Check in').waitFor({ state: 'detached' });
    await expectAccessible(sign);
    await shoot(sign, 'door-taken');
    const [made] = await system.sites[0].list('/bookings', { roomId: 'fuji' });
    expect(Date.parse(made!.end) - Date.parse(made!.start)).toBe(45 * 60_000);

    // The power returns before the network does.
    await sign.route('**/api/**', (route) => route.abort());
    await sign.reload();
    await sign.getByText('This may be out of date').waitFor();
    await says('In use');
    await shoot(sign, 'door-stale');
    await sign.unrouteAll();
    await sign.getByText('This may be out of date').waitFor({ state: 'detached' });

    await button(sign, 'End early').click();
    await button(sign, 'Yes, end it now').click();
    await expect
      .poll(async () => (await system.admin.get(`/bookings/${made!.id}/history`)).body.items.at(-1).step)
      .toBe('EndedEarly');
    expect(await sign.content()).not.toContain('Heron');
    await button(admin, 'Revoke Sign of Fuji').click();
    await button(admin, 'Revoke').click();
    await says('Pair this screen');
  });

  test("a lobby board lists today's public events, and marks their rooms on the plan", async () => {
    const { body: floor } = await system.admin
      .post('/floors')
      .send({ hotelId: 'tokyo', name: 'Garden floor', level: 0 });
    const shapes = ['hakone', 'nikko'].map((roomId, index) => ({
      roomId,
      corners: [
        [5000 * index, 0],
        [5000 * index + 4000, 0],
        [5000 * index, 6000],
      ],
    }));
    await system.admin.patch(`/floors/${floor.id}`).send({ shapes }).expect(200);
    const board = await tablet({ kind: 'lobby' });

    await book(system.admin, { roomId: 'nikko', ...between(-5, 60), title: 'Project Heron', private: true });
    await book(system.admin, { roomId: 'hakone', ...between(-5, 60), title: 'Tea tasting' });

    await board.locator('[data-name=Hakone]').waitFor();
    expect(await board.getByRole('main').innerText()).toMatch(/Garden floor\s+Tea tasting\s+Hakone/);
    expect(await board.content()).not.toMatch(/Heron|Nikko/);
    await expectAccessible(board);
  });

  test('a kiosk signs in a visitor without an invitation, prints their badge, and signs them out by its code', async () => {
    const host = await system.addUser({ role: 'member', hotelId: 'tokyo' });
    const kiosk = await tablet({ kind: 'kiosk' });
    const present = async () => (await system.admin.get('/roll-call?hotelId=tokyo')).body.visitors;

    await button(kiosk, 'I have no invitation').click();
    await kiosk.getByLabel('Name', { exact: true }).fill('Di Walks');
    await kiosk.getByRole('combobox').fill(host.name);
    await kiosk.getByRole('option', { name: host.name }).click();
    await expectAccessible(kiosk);
    await shoot(kiosk, 'kiosk-form');
    await button(kiosk, 'Sign in').click();
    await kiosk.getByText(`we are telling ${host.name}`).waitFor();
    await shoot(kiosk, 'kiosk-done');
    expect(await printedBy(button(kiosk, 'Print my badge'), 'kiosk-badge')).toContain('Di Walks');

    const [{ pass }] = await present();
    await button(kiosk, 'I am leaving').click();
    await kiosk.getByLabel('Hand scanner').fill(pass);
    await kiosk.keyboard.press('Enter');
    await kiosk.getByText('Goodbye, Di Walks').waitFor();
    expect(await present()).toEqual([]);
  });
});
