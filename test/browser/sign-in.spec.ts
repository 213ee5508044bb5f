import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useHotelChain } from '../api/hotel-chain.js';
import { hours } from '../system/times.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';

const heading = (page: Page, name: string) => page.getByRole('heading', { name, level: 1 });

async function signIn(page: Page, username: string, password: string) {
  await page.getByLabel('Username').fill(username);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.keyboard.press('Enter');
}

/** On another port of the site's host, which is the worst case: SameSite lets the cookie through. */
async function serveForeignPage(html: string): Promise<string> {
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describe.skipIf(noBrowser)('a session in the browser', () => {
  const chain = useHotelChain();
  const site = () => chain.system.sites[0];

  test('warns of wrong credentials, starts at a deep link, hides from scripts, and ends', async () => {
    const { username, password } = await chain.user('desk');
    const page = await openPage(site(), '/account?hotel=berlin', { user: null });

    await signIn(page, username, 'not the password');
    await page.getByRole('alert').getByText('The username or the password is wrong.').waitFor();
    await expectAccessible(page);
    await shoot(page, 'sign-in');

    await signIn(page, username, password);
    await heading(page, 'Your account').waitFor();
    expect(page.url()).toBe(`${site().url}/account?hotel=berlin`);
    expect(await page.context().cookies()).toMatchObject([{ httpOnly: true, sameSite: 'Strict', path: '/' }]);
    expect(await page.evaluate('document.cookie')).toBe('');

    await page.getByRole('button', { name: /^Account of/ }).click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await heading(page, 'Sign in').waitFor();
    expect(await page.context().cookies()).toEqual([]);
  });

  test('ends by itself when it is revoked at another site', async () => {
    const user = await chain.user('desk');
    const page = await openPage(site(), '/account', { user, viewport: 'phone', colourScheme: 'dark' });
    await heading(page, 'Your account').waitFor();
    await shoot(page, 'account-phone-dark');

    await chain.otherSite.admin.delete(`/users/${user.id}`).expect(200);

    await heading(page, 'Sign in').waitFor();
    await expectAccessible(page);
    await shoot(page, 'sign-in-phone-dark');
  });

  test('outlives a change of password, which ends all others', async () => {
    const user = await chain.user('desk');
    const page = await openPage(site(), '/account', { user });
    const change = async (current: string, repeated: string) => {
      await page.getByLabel('Current password').fill(current);
      await page.getByLabel('New password', { exact: true }).fill('a new password');
      await page.getByLabel('Repeat the new password').fill(repeated);
      await page.keyboard.press('Enter');
    };

    await change(user.password, 'a slip');
    await page.getByText('The two passwords differ.').waitFor();
    await change('not the password', 'a new password');
    await page.getByText('This is not your current password.').waitFor();
    await expectAccessible(page);
    await change(user.password, 'a new password');
    await page.getByText('Your password is changed').waitFor();
    await expectAccessible(page);
    await shoot(page, 'account');

    await page.reload();
    await heading(page, 'Your account').waitFor();
    await user.agent.get('/sessions/current').expect(401);
    await site().signIn(user.username, 'a new password');
  });

  test('is of no use to a foreign page', async () => {
    const page = await openPage(site(), '/account');
    const url = `${site().url}/api/v1/bookings`;
    const body = JSON.stringify({ roomId: 'alder', title: 'Forged', ...hours(9, 10) });
    await page.goto(await serveForeignPage(`<form method="post" action="${url}"><button>Send</button></form>`));
    const attempt = (init: object) =>
      page.evaluate(
        `fetch('${url}', ${JSON.stringify({ credentials: 'include', ...init })}).then(({ type }) => type, () => 'blocked')`,
      );

    const headers = { 'content-type': 'application/json', 'roomlog-client': 'web' };
    expect(await attempt({})).toBe('blocked');
    expect(await attempt({ method: 'POST', headers, body })).toBe('blocked');
    expect(await attempt({ method: 'POST', mode: 'no-cors', body })).toBe('opaque');
    const answer = page.waitForResponse((response) => response.request().isNavigationRequest());
    await page.getByRole('button').click();

    expect((await answer).status()).toBe(415);
    expect(await site().list('/bookings')).toEqual([]);
  });

  test("the API's own page still works", async () => {
    const page = await openPage(site(), '/api/docs', { user: null });

    await expect.poll(() => page.getByRole('button', { name: 'Authorize' }).count()).toBeGreaterThan(0);
  });
});
