import type { UserView } from '@roomlog/contracts';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { brokers } from '../kafka/shared-broker.js';
import { CLIENT, CompanyProvider } from '../system/company-provider.js';
import type { SiteHandle } from '../system/site-handle.js';
import { startSystem, type System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';

const ROLES = [
  { group: 'Berlin reception', grant: { role: 'desk', hotelId: 'berlin' } },
  { group: 'Tokyo managers', grant: { role: 'manager', hotelId: 'tokyo' } },
  { group: 'Berlin reception', grant: { role: 'desk', hotelId: 'not-yet-built' } },
] as const;

async function visit(site: SiteHandle, login: string, button = 'Go'): Promise<Page> {
  const page = await openPage(site, '/account', { user: null });
  await page.getByRole('button', { name: 'Sign in with Example ID' }).click();
  await page.getByLabel('Login').fill(login);
  await page.getByRole('button', { name: button }).click();
  return page;
}

async function signedIn(page: Page): Promise<UserView> {
  await page.getByRole('heading', { name: 'Your account' }).waitFor();
  return (await page.request.get('/api/v1/sessions/current')).json();
}

const alertIn = (page: Page) => page.getByRole('alert').innerText();

describe.skipIf(noBrowser)('company sign-in', () => {
  let company: CompanyProvider;
  let system: System;

  beforeAll(async () => {
    company = await CompanyProvider.start();
    const settings = {
      ...CLIENT,
      name: 'Example ID',
      scopes: 'openid profile email',
      groupsClaim: 'groups',
      roles: ROLES,
    };
    system = await startSystem({ sites: 2, settings: () => ({ company: { ...settings, issuer: company.issuer } }) });
    company.serve(system.sites.map(({ url }) => url));
    await system.addHotel('berlin', ['alder']);
    await system.addHotel('tokyo', ['fuji']);
  });
  afterAll(() => Promise.all([system, company].map((each) => each[Symbol.asyncDispose]())));

  test("leads back to the page that was asked for, with the roles of one's groups as they then are", async () => {
    const ada = { name: 'Ada King', preferred_username: 'admin', email: 'ada@example.com' };
    company.people.set('ada', { ...ada, groups: ['Berlin reception', 'Choir'] });

    const first = await visit(system.sites[0], 'ada');
    const user = await signedIn(first);

    expect(user).toMatchObject({ kind: 'company', name: 'Ada King', email: ada.email, roles: [ROLES[0].grant] });

    company.people.set('ada', { ...ada, name: 'Ada Lovelace', groups: ['Tokyo managers'] });
    expect(await signedIn(await visit(system.sites[1], 'ada'))).toEqual({
      ...user,
      name: 'Ada Lovelace',
      roles: [ROLES[1].grant],
    });

    company.people.set('ada', ada);
    expect(await alertIn(await visit(system.sites[0], 'ada'))).toMatch(/None of your groups/);
    expect(await signedIn(first)).toMatchObject({ roles: [] });
  });

  test('makes no user of a stranger, and none anew of one who is retired', async () => {
    company.people.set('grace', { name: 'Grace', groups: ['Berlin reception'] });
    const { id } = await signedIn(await visit(system.sites[0], 'grace'));
    await system.admin.delete(`/users/${id}`).expect(200);
    const before = await system.sites[0].list('/users');

    expect(await alertIn(await visit(system.sites[0], 'grace'))).toMatch(/has been retired/);
    const page = await visit(system.sites[0], 'stranger');

    expect(await alertIn(page)).toMatch(/None of your groups/);
    expect(await system.sites[0].list('/users')).toEqual(before);
    await expectAccessible(page);
    await shoot(page, 'company-no-role');
    await page.getByRole('link', { name: 'Back to sign-in' }).click();
    await page.getByRole('button', { name: 'Sign in with Example ID' }).waitFor();
    await shoot(page, 'company-sign-in');
  });

  test("takes no answer that was meant for another browser, and says so if the provider's is no", async () => {
    company.people.set('eve', { groups: ['Berlin reception'] });
    const eve = await openPage(system.sites[0], '/', { user: null });
    await eve.route('**/company-sign-in/return', (route) => route.abort());
    await eve.getByRole('button', { name: 'Sign in with Example ID' }).click();
    await eve.getByLabel('Login').fill('eve');
    await eve.getByRole('button', { name: 'Go' }).click();
    await eve.waitForURL(/code=/);

    const other = await visit(system.sites[0], '', 'Cancel');
    expect(await alertIn(other)).toMatch(/was cancelled/);
    await other.goto(eve.url());

    expect(await alertIn(other)).toMatch(/could not be used/);
    expect((await other.request.get('/api/v1/sessions/current')).status()).toBe(401);
  });

  test.skipIf(!brokers)('works from the flags on Kafka, and says so while the provider is down', async () => {
    await using own = await CompanyProvider.start();
    const variables = {
      ROOMLOG_OIDC_ISSUER: own.issuer,
      ROOMLOG_OIDC_CLIENT_ID: CLIENT.clientId,
      ROOMLOG_OIDC_CLIENT_SECRET: CLIENT.clientSecret,
      ROOMLOG_OIDC_NAME: 'Example ID',
      ROOMLOG_OIDC_ROLES: 'auditor=Finance',
    };
    await using onKafka = await startSystem({
      log: 'kafka',
      processes: true,
      together: true,
      partitions: 2,
      variables,
    });
    own.serve([onKafka.sites[0].url]);
    own.people.set('ada', { groups: ['Finance'] });
    expect(await signedIn(await visit(onKafka.sites[0], 'ada'))).toMatchObject({ roles: [{ role: 'auditor' }] });

    const { anonymous, url } = onKafka.sites[0];
    const asPage = { 'roomlog-client': 'web', origin: url };
    const { body } = await anonymous.post('/company-sign-in').set(asPage).expect(200);
    const answer = { code: 'any', iss: own.issuer, state: new URL(body.url).searchParams.get('state')! };
    await own[Symbol.asyncDispose]();

    const back = { ticket: body.ticket, query: String(new URLSearchParams(answer)) };
    expect((await anonymous.post('/company-sign-in/return').set(asPage).send(back)).body.code).toBe(
      'company-unreachable',
    );
  });
});
