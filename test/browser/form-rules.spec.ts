import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, dayIn, field, findOn, openForm, roomsOn, startChain } from './front-desk.js';

describe.skipIf(noBrowser)("the booking form, under a room's rules", () => {
  let system: System;
  let desk: Awaited<ReturnType<System['addUser']>>;
  let member: typeof desk;

  beforeAll(async () => {
    system = await startChain();
    desk = await system.addUser({ role: 'desk' });
    member = await system.addUser({ role: 'member' });
    const layouts = { theatre: { capacity: 40, setupMinutes: 60 }, boardroom: { capacity: 12 } };
    await system.admin.patch('/rooms/fuji').send({ layouts, setupMinutes: 15, teardownMinutes: 30 }).expect(200);
    const policy = { approval: true, shortestMinutes: 30, longestMinutes: 240, horizonDays: 90 };
    await system.admin.patch('/rooms/hakone').send({ policy }).expect(200);
  });
  afterAll(() => system[Symbol.asyncDispose]());

  const bookingsOn = (day: string, status = 'all') =>
    system.sites[0].list(`/bookings?hotelId=tokyo&status=${status}&from=${day}T00:00&to=${day}T23:59`);

  test('carries layout and people from the search into a hold for a colleague, whose date can be changed', async () => {
    const day = dayIn(20);
    const page = await openPage(system.sites[0], findOn(day), { user: desk });
    await page.getByText('Needs approval').waitFor();
    await shoot(page, 'find-layouts');
    await page.getByLabel('People').fill('30');
    await page.getByRole('combobox', { name: 'Layout' }).click();
    await page.getByRole('option', { name: 'Theatre' }).click();
    await expect.poll(() => roomsOn(page)).toEqual(['Fuji']);

    await openForm(page, 'Fuji');
    await page.getByRole('dialog').getByText('Set-up 1 hour · Tear-down 30 minutes').waitFor();
    for (const extra of ['Note', 'Tentative', 'Paid function', 'For a colleague']) await button(page, extra).click();
    await field(page, 'Note').fill('Coffee at three');
    await field(page, 'Decision date').fill(dayIn(10));
    await page.getByRole('combobox', { name: 'On behalf of' }).fill(member.username);
    await page.getByRole('option', { name: member.name }).click();
    await shoot(page, 'form-extras');
    await expectAccessible(page);
    await button(page, 'Hold the room').click();

    await page.getByText(/^Held\./).waitFor();
    const [held] = await bookingsOn(day);
    expect(held).toMatchObject({
      status: 'held',
      holdUntil: `${dayIn(10)}T17:00:00+09:00`,
      layout: 'theatre',
      attendees: 30,
      note: 'Coffee at three',
      paid: true,
      bookedFor: { id: member.id },
    });

    await page.goto(`/bookings/${held!.id}`);
    await button(page, 'Change').click();
    await field(page, 'Decision date').fill(dayIn(12));
    await button(page, 'Note').click();
    await button(page, 'Save changes').click();
    await page.getByText(/is changed$/).waitFor();
    const [changed] = await bookingsOn(day);
    expect(changed).toMatchObject({ status: 'held', holdUntil: `${dayIn(12)}T17:00:00+09:00`, paid: true });
    expect(changed).not.toHaveProperty('note');
  });

  test("tells a member the room's limits and that they only ask, and offers nothing of staff's", async () => {
    const day = dayIn(21);
    const page = await openPage(system.sites[0], findOn(day), { user: member, viewport: 'phone' });
    await openForm(page, 'Hakone');
    await page.getByText('At least 30 minutes · At most 4 hours · Up to 90 days ahead').waitFor();
    await page.getByText('This room needs approval').waitFor();
    await shoot(page, 'form-request-phone');

    await field(page, 'To').fill('18:00');
    await page.getByRole('alert').getByText('Too long').waitFor();
    expect(await page.getByText(/override|Paid function|For a colleague|Kept for you/i).count()).toBe(0);
    await shoot(page, 'form-refused-phone');
    await field(page, 'To').fill('15:00');
    await button(page, 'Send request').tap();

    await page.getByText(/^Requested, not yet booked/).waitFor();
    expect(await bookingsOn(day)).toMatchObject([{ roomId: 'hakone', status: 'requested' }]);

    await page.goto('/now?hotel=tokyo');
    expect(await button(page, '15 min in Hakone').isDisabled()).toBe(true);
    await button(page, '30 min in Hakone').tap();
    await page.getByText('Hakone is requested').waitFor();
    await shoot(page, 'requested-now');
  });

  test('lets a manager find a room that needs an override, and book it with a reason', async () => {
    const day = dayIn(120);
    const page = await openPage(system.sites[0], findOn(day), { colourScheme: 'dark' });
    await expect.poll(() => roomsOn(page)).toEqual(['Fuji', 'Nikko']);
    await page.getByLabel('Include rooms that need an override').check();
    await openForm(page, 'Hakone');

    await page.getByRole('alert', { name: 'Too far ahead' }).waitFor();
    await field(page, 'Reason to override').fill('A wedding');
    await shoot(page, 'form-override');
    await expectAccessible(page);
    await page.keyboard.press('Enter');

    await page.getByText(/^Booked\./).waitFor();
    expect(await bookingsOn(day)).toMatchObject([{ status: 'confirmed', overrode: ['too-far-ahead'] }]);
  });

  test('joins the waitlist of a room that is taken, and says in which place', async () => {
    const day = dayIn(22);
    const page = await openPage(system.sites[0], findOn(day), { user: member });
    await openForm(page, 'Nikko');
    const rival = { roomId: 'nikko', start: `${day}T14:00`, end: `${day}T15:00`, title: 'Rival', waitlist: true };
    await system.admin.post('/bookings').send(rival).expect(201);
    await system.admin.post('/bookings').send(rival).expect(201);

    await button(page, 'Join the waitlist').click();

    await page.getByText(/^On the waitlist/).waitFor();
    await page.getByText('Place 2.').waitFor();
    expect(await bookingsOn(day, 'waiting')).toHaveLength(2);
  });

  test("keeps a clerk's slot from colleagues, follows the form, and lets go as the form or the page closes", async () => {
    const day = dayIn(23);
    const drafts = () => bookingsOn(day, 'draft');
    const colleague = await openPage(system.sites[0], findOn(day), { user: member });
    await openForm(colleague, 'Nikko');
    const page = await openPage(system.sites[0], findOn(day), { user: desk });
    await openForm(page, 'Nikko');

    await page.getByText('Kept for you while you type').waitFor();
    await shoot(page, 'form-plain');
    await colleague.getByText('Another desk is booking this room right now').waitFor();
    await shoot(colleague, 'form-meets-draft');
    await field(page, 'From').fill('17:00');
    await expect.poll(drafts).toMatchObject([{ start: `${day}T17:00:00+09:00` }]);
    await colleague.getByRole('alert').waitFor({ state: 'detached' });

    await button(page, 'Discard').click();
    await expect.poll(drafts).toEqual([]);
    await openForm(page, 'Fuji');
    await page.getByText('Kept for you while you type').waitFor();
    await page.goto('about:blank');
    await expect.poll(drafts).toEqual([]);
  });

  test('renews a draft only for typing, and books though the draft is refused', async () => {
    const day = dayIn(24);
    const page = await openPage(system.sites[0], findOn(day), { user: desk });
    await page.clock.install();
    const calls: string[] = [];
    page.on('request', (request) => request.url().endsWith('/draft') && calls.push(request.method()));
    await openForm(page, 'Nikko');
    const note = page.getByText('Kept for you while you type');
    await note.waitFor();

    await page.clock.fastForward('07:00');
    await note.waitFor({ state: 'detached' });
    expect(calls).toEqual(['PUT']);
    await page.route('**/draft', (route) => route.fulfill({ status: 409, json: { code: 'room-taken' } }), { times: 1 });
    await field(page, 'Title').fill('Back from lunch');
    await expect.poll(() => calls).toEqual(['PUT', 'PUT', 'DELETE']);
    await button(page, 'Confirm booking').click();

    await expect.poll(() => bookingsOn(day)).toMatchObject([{ title: 'Back from lunch', status: 'confirmed' }]);
  });
});
