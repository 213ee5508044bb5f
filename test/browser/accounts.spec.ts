import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MailServer } from '../system/mail-server.js';
import { startSystem, type System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, field } from './front-desk.js';

const pathIn = (text = ''): string => /\/password#\S+/.exec(text)![0];

async function inspect(page: Page, name: string): Promise<void> {
  await expectAccessible(page);
  await shoot(page, name);
}

async function choosePassword(page: Page, password: string): Promise<void> {
  await page.getByLabel('New password', { exact: true }).fill(password);
  await page.getByLabel('Repeat the new password').fill(password);
  await button(page, 'Save and sign in').click();
}

describe.skipIf(noBrowser)('accounts', () => {
  let post: MailServer;
  let system: System;
  beforeAll(async () => {
    post = await MailServer.start();
    const settings = (site: string) => (site === 'site-1' ? { mail: post.settings } : {});
    system = await startSystem({ sites: 2, partitions: 1, settings });
    await system.addHotel('tokyo', ['fuji'], 'Asia/Tokyo');
  });
  afterAll(async () => {
    await system[Symbol.asyncDispose]();
    await post[Symbol.asyncDispose]();
  });

  test('an admin invites a clerk, who accepts, forgets the password and chooses another', async () => {
    const [site] = system.sites;
    const admin = await openPage(site, '/admin/users');
    await button(admin, 'Add a user').click();
    await field(admin, 'Full name').fill('Ann Lee');
    await field(admin, 'Username').fill('ann');
    await field(admin, 'Email').fill('ann@hotel.example');
    await shoot(admin, 'user-form');
    await button(admin, 'Save').click();
    await admin.getByText('The invitation was mailed to ann@hotel.example.').waitFor();
    await inspect(admin, 'invitation');
    await button(admin, 'Done').click();
    await admin.getByRole('row', { name: /Ann Lee.*Invited/i }).waitFor();
    await inspect(admin, 'users-invited');
    await button(admin, 'Invitation of Ann Lee').click();
    await button(admin, 'Mail it again').click();
    const link = pathIn((await post.received('ann@hotel.example', 2))[1]!.text);

    const page = await openPage(site, link, { user: null, viewport: 'phone' });
    await page.getByText('Ann Lee, your username is ann.').waitFor();
    await inspect(page, 'choose-password-phone');
    await choosePassword(page, 'my first password');
    await button(page, 'Account of Ann Lee').waitFor();
    expect(page.url()).not.toContain('#');

    await page.context().clearCookies();
    await page.goto(link);
    await page.getByRole('heading', { name: 'This link no longer works' }).waitFor();
    await page.getByRole('link', { name: 'Sign in' }).click();
    await page.getByRole('link', { name: 'Forgot your password?' }).click();
    await page.getByLabel('Username or email').fill('ann@hotel.example');
    await inspect(page, 'forgot-password-phone');
    await button(page, 'Send the link').click();
    await page.getByText('Look in your mail').waitFor();
    await page.goto(pathIn((await post.received('ann@hotel.example', 3))[2]!.text));
    await choosePassword(page, 'my second password');
    await button(page, 'Account of Ann Lee').waitFor();
    await site.signIn('ann', 'my second password');
  });

  test('a clerk enters an address and is told to have it confirmed, which an admin does', async () => {
    const [site] = system.sites;
    const user = await system.addUser({ role: 'desk' });
    const page = await openPage(site, '/account', { user, viewport: 'phone' });
    await page.getByLabel('Email', { exact: true }).fill('cat@hotel.example');
    await page.keyboard.press('Enter');
    await page.getByText('Ask an admin to confirm this address.').waitFor();
    await inspect(page, 'address-unconfirmed-phone');
    const current = async () => (await user.agent.get('/sessions/current')).body;

    const admin = await openPage(site, '/admin/users');
    await button(admin, `Edit ${(await current()).name}`).click();
    await admin.getByLabel('Confirm that this address is theirs').check();
    await inspect(admin, 'address-confirmation');
    await button(admin, 'Save').click();

    await expect.poll(current).not.toHaveProperty('emailUnconfirmed');
  });

  test('without a mail server the pages say so, and the link can be copied', async () => {
    const [, site] = system.sites;
    await site.admin
      .post('/users')
      .send({ username: 'bob', name: 'Bob', email: 'bob@hotel.example', roles: [] })
      .expect(201);
    const page = await openPage(site, '/admin/users', { viewport: 'phone', colourScheme: 'dark' });
    await button(page, 'Invitation of Bob').click();
    await button(page, 'Mail it again').click();
    await page.getByText('Mail is not set up, so nothing was sent.').waitFor();
    await inspect(page, 'invitation-without-mail-phone');

    expect(await field(page, 'Their link').inputValue()).toContain(`${site.url}/password#`);
    await page.goto('/forgot-password');
    await page.getByText('Mail is not set up, so no link can be sent.').waitFor();
  });

  test('an admin makes a key, sees it once, and revokes it', async () => {
    const [site] = system.sites;
    const page = await openPage(site, '/admin/api-keys');
    await button(page, 'Make a key').click();
    await field(page, 'Name').fill('Door signs');
    await field(page, 'Last day').fill('2020-01-01');
    await button(page, 'Save').click();
    await page.getByText('Must lie in the future').waitFor();
    await field(page, 'Last day').fill('2990-05-06');
    await inspect(page, 'api-key-form');
    await button(page, 'Save').click();
    const secret = await field(page, 'The key').inputValue();
    await inspect(page, 'api-key-made');
    await button(page, 'Done').click();

    await site.as(secret).get('/rooms').expect(200);
    expect(await page.getByRole('row', { name: /Door signs/ }).innerText()).toMatch(
      /Front desk · Hotel tokyo.*6 May 2990/s,
    );
    await shoot(page, 'api-keys');
    await button(page, 'Revoke Door signs').click();
    await button(page, 'Revoke').click();
    await page.getByText('No API keys yet').waitFor();
    await site.as(secret).get('/rooms').expect(401);
  });
});
