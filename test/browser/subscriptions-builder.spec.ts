import type { BookingView, SubscriptionView } from '@roomlog/contracts';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MailServer } from '../system/mail-server.js';
import type { Agent } from '../system/site-handle.js';
import type { System } from '../system/start-system.js';
import { LOOPBACK, WebhookReceiver } from '../system/webhook-receiver.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, dayIn, startChain } from './front-desk.js';
import { addCondition, inboxOf, pick, subscriptionsOf } from './subscriptions-page.js';

const subscribe = async ({ agent }: { agent: Agent }, body: object) =>
  (await agent.post('/subscriptions').send(body).expect(201)).body as SubscriptionView;

const nameField = (page: Page) => page.getByRole('textbox', { name: 'Name' });

async function saveWith(page: Page, name: string): Promise<void> {
  await button(page, name).click();
  await page.getByRole('list', { name: 'Subscriptions' }).waitFor();
}

describe.skipIf(noBrowser)('the filter builder', () => {
  let system: System;
  let mail: MailServer;
  beforeAll(async () => {
    mail = await MailServer.start();
    system = await startChain({
      sites: 1,
      partitions: 2,
      settings: () => ({ mail: mail.settings, webhooks: LOOPBACK }),
    });
  });
  afterAll(async () => {
    await system[Symbol.asyncDispose]();
    await mail[Symbol.asyncDispose]();
  });

  async function bookAndCancel(roomId: string, day: string): Promise<string> {
    const booking = { roomId, start: `${day}T13:00`, end: `${day}T14:00`, title: 'Review' };
    const { id } = (await system.admin.post('/bookings').send(booking).expect(201)).body as BookingView;
    await system.admin.delete(`/bookings/${id}`).expect(200);
    return id;
  }

  test('builds a filter from rows, of the fields that a member can see', async () => {
    const user = await system.addUser({ role: 'member' });
    const page = await openPage(system.sites[0], '/subscriptions/new?hotel=tokyo', { user });

    await page.getByText('Your account has no mail address.').waitFor();
    const what = await addCondition(page, 'What happens');
    expect(await what.getByLabel('Field').locator('option').allTextContents()).not.toContain('Customer');
    await pick(page, what.getByRole('combobox', { name: 'What happens' }), 'A cancellation');
    const seats = await addCondition(page, 'Seats in the room');
    await button(page, 'Subscribe').click();
    await seats.getByText('Give a value, or remove this condition.').waitFor();
    await seats.getByRole('textbox').fill('13');
    const dates = await addCondition(page, 'Dates');
    await button(page, 'Next month').click();
    const day = await dates.getByLabel('Last day').inputValue();
    await page
      .getByText(/^A cancellation at Hotel tokyo, of a room for 13 or more, during 1\D+(28|29|30|31) /)
      .waitFor();
    await expectAccessible(page);
    await shoot(page, 'builder-desk');
    await saveWith(page, 'Subscribe');

    await bookAndCancel('fuji', day);
    const bookingId = await bookAndCancel('hakone', day);
    await expect.poll(() => inboxOf(user)).toMatchObject([{ notice: { bookingId, type: 'booking.cancelled' } }]);
  });

  test('a starter makes a pattern with mail, on a phone in the dark', async () => {
    const user = await system.addUser({ role: 'desk' });
    await user.agent.patch('/sessions/current/mail').send({ email: 'desk@example.com' }).expect(200);
    const options = { user, viewport: 'phone', colourScheme: 'dark' } as const;
    const page = await openPage(system.sites[0], '/subscriptions?hotel=nairobi', options);

    await page.getByRole('link', { name: /^Booked, then cancelled/ }).click();
    await page.getByLabel('Within').fill('2');
    await page.getByRole('link', { name: 'Repeated no-shows' }).click();
    await page.getByRole('dialog', { name: 'Start again?' }).waitFor();
    await button(page, 'Not now').click();
    expect(await page.getByLabel('Within').inputValue()).toBe('2');
    await page.getByText('To desk@example.com').waitFor();
    await page.getByRole('checkbox', { name: 'Mail' }).check();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(page.viewportSize()?.width);
    await expectAccessible(page);
    await shoot(page, 'builder-phone');
    await saveWith(page, 'Subscribe');
    await page
      .getByText('A confirmed booking, followed within 2 hours by a cancellation for the same booking')
      .waitFor();

    const bookingId = await bookAndCancel('acacia', dayIn(7));
    await expect.poll(() => inboxOf(user)).toMatchObject([{ notice: { bookingId, type: 'booking.cancelled' } }]);
    expect(await mail.received('desk@example.com')).toMatchObject([{ text: expect.stringContaining(bookingId) }]);
  });

  test('what was made through the API survives an edit', async () => {
    const user = await system.addUser({ role: 'manager' });
    const colleague = await system.addUser({ role: 'member' });
    const filter = {
      status: { ne: 'draft', in: ['held', 'confirmed'] },
      roomId: { prefix: 'f', ne: ['gone', 'nikko'] },
      capacity: { gt: 0, in: [12, 14] },
      start: { gte: '2041-05-06T09:00:00+02:00', lt: '2041-06-01' },
      time: { overlaps: { start: '2041-05-06T00:00:00Z', end: '2041-05-13' } },
      private: false,
      title: { in: ['Board, annual', 'Review'] },
      userId: colleague.id,
    };
    const pattern = { kind: 'times', of: {}, count: 4, per: 'room', withinMinutes: 0.5 };
    const { id } = await subscribe(user, { filter: { ...filter, paid: { eq: true } }, pattern });
    // A search for a room that is free would end at once.
    await system.admin
      .post('/bookings')
      .send({ roomId: 'fuji', start: `${dayIn(90)}T20:00`, end: `${dayIn(90)}T21:00`, title: 'Dinner' })
      .expect(201);
    const vacancy = { start: `${dayIn(90)}T09:00:00Z`, end: dayIn(91), roomId: 'fuji', amenities: [] };
    const search = await subscribe(user, { vacancy });
    const page = await openPage(system.sites[0], `/subscriptions/${search.id}`, { user });

    await nameField(page).fill('Fuji that evening');
    await shoot(page, 'builder-vacancy');
    await saveWith(page, 'Save');
    await page.getByRole('link', { name: 'Edit' }).first().click();
    await page.getByText(`booked by or for ${colleague.name}`).waitFor();
    await page.getByLabel('How many times').fill('5');
    await shoot(page, 'builder-api');
    await saveWith(page, 'Save');

    const [changed, renamed] = await subscriptionsOf(user);
    expect(changed?.id).toBe(id);
    expect(changed?.filter).toEqual({ ...filter, paid: true });
    expect(changed?.pattern).toEqual({ ...pattern, count: 5 });
    expect(renamed).toEqual({ ...search, name: 'Fuji that evening', version: 2 });
    await shoot(page, 'subscriptions-desk');
  });

  test('does not overwrite what was changed elsewhere', async () => {
    const user = await system.addUser({ role: 'desk' });
    const { id } = await subscribe(user, { name: 'First', topic: { kind: 'mine' } });
    const page = await openPage(system.sites[0], `/subscriptions/${id}`, { user });
    await nameField(page).fill('Here');
    expect(await page.getByRole('checkbox', { name: 'Webhook' }).count()).toBe(0);
    await user.agent.put(`/subscriptions/${id}`).send({ name: 'Elsewhere' }).expect(200);

    await button(page, 'Save').click();
    await button(page, 'Show it as it is now').click();

    await expect.poll(() => nameField(page).inputValue()).toBe('Elsewhere');
  });

  test("shows refusals at their fields, and reveals and renews a webhook's secret", async () => {
    const user = await system.addUser({ role: 'manager' });
    await using receiver = await WebhookReceiver.start();
    const page = await openPage(system.sites[0], '/subscriptions/new?hotel=tokyo', { user });
    const url = page.getByLabel('Webhook URL');
    const secret = page.getByLabel('Signing secret');
    const storedSecret = async () => (await subscriptionsOf(user))[0]?.webhookSecret;

    const row = await addCondition(page, 'Booking number');
    await row.getByRole('textbox').fill('not a number');
    await page.getByRole('checkbox', { name: 'Webhook' }).check();
    await url.fill(receiver.url().replace('http', 'ftp'));
    await button(page, 'Subscribe').click();
    await page.getByText('Must be an http or https URL').waitFor();
    expect(await row.getByRole('textbox').getAttribute('aria-invalid')).toBe('true');
    await row.getByRole('button', { name: 'Remove this condition' }).click();
    await url.fill(receiver.url('/signage'));
    await button(page, 'Subscribe').click();

    await button(page, 'Reveal').click();
    const first = await secret.inputValue();
    expect(first).toBe(await storedSecret());
    await button(page, 'Renew').click();
    await button(page, 'Renew the secret').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await secret.inputValue()).not.toBe(first);
    expect(await secret.inputValue()).toBe(await storedSecret());
    await expectAccessible(page);
    await shoot(page, 'builder-webhook');
    await nameField(page).fill('Signage');
    await saveWith(page, 'Save');

    const bookingId = await bookAndCancel('nikko', dayIn(8));
    const [hook] = await receiver.received('/signage', 2);
    expect(hook?.payload.data).toMatchObject({ subscription: { name: 'Signage' }, notice: { bookingId } });
  });
});
