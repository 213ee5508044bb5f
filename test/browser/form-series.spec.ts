import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, DAY, dayIn, field, FIND, openForm, startChain } from './front-desk.js';

describe.skipIf(noBrowser)('a series in the booking form', () => {
  let system: System;
  beforeAll(async () => void (system = await startChain()));
  afterAll(() => system[Symbol.asyncDispose]());

  const datesOf = (roomId: string) => system.sites[0].list(`/bookings?roomId=${roomId}`);
  const startsOf = async (roomId: string) => (await datesOf(roomId)).map(({ start }) => start.slice(0, 16));

  async function book(roomId: string, day: string, rrule?: string): Promise<string> {
    const booking = { roomId, start: `${day}T13:00`, end: `${day}T14:00`, title: 'Standing', rrule };
    return (await system.admin.post('/bookings').send(booking).expect(201)).body.id;
  }

  async function change(page: Page, id: string, scope: string): Promise<void> {
    await page.goto(`/bookings/${id}`);
    await button(page, 'Change').click();
    await field(page, scope).check();
  }

  /** Gives the body that was sent. */
  async function save(page: Page): Promise<unknown> {
    const sent = page.waitForRequest((request) => request.method() === 'PATCH');
    await button(page, 'Save changes').click();
    await page.getByText(/is changed$/).waitFor();
    return (await sent).postDataJSON();
  }

  test('marks the date that clashes, books nothing by default, and skips it when told to', async () => {
    await book('fuji', dayIn(21));
    const page = await openPage(system.sites[0], FIND);
    await openForm(page, 'Fuji');
    await button(page, 'Repeat').click();
    await field(page, 'Times').fill('4');

    await page.getByText(/^\s*Every week on \w+day, 4 times$/).waitFor();
    await page.getByText('3 dates can be booked. 1 cannot.').waitFor();
    await page.getByRole('list', { name: 'Dates of the series' }).getByText('Room taken').waitFor();
    await shoot(page, 'series-preview');
    await expectAccessible(page);
    await button(page, 'Confirm booking').click();
    await button(page, 'Skip those dates').waitFor();
    await shoot(page, 'series-refused');
    expect(await datesOf('fuji')).toHaveLength(1);
    await button(page, 'Skip those dates').click();

    await page.getByText('3 dates, from').waitFor();
    await page.getByText('Skipped:').waitFor();
    await shoot(page, 'series-booked');
    expect(await startsOf('fuji')).toEqual([7, 14, 21, 28].map((days) => `${dayIn(days)}T13:00`));
  });

  test('says what is wrong with a raw rule, and how far an endless one is booked, on a phone', async () => {
    const page = await openPage(system.sites[0], FIND, { viewport: 'phone', colourScheme: 'dark' });
    await openForm(page, 'Nikko');
    await button(page, 'Repeat').tap();
    await field(page, 'Ends').selectOption('never');
    await page.getByRole('status').getByText('The series has no end, so it is booked up to').waitFor();
    await shoot(page, 'series-phone');
    await expectAccessible(page);
    expect(await page.getByRole('dialog').evaluate((box) => box.scrollWidth <= box.clientWidth)).toBe(true);

    await field(page, 'Repeats').selectOption('CUSTOM');
    await field(page, 'Rule').fill('FREQ=HOURLY');
    await page.getByRole('alert').getByText('FREQ must be DAILY').waitFor();
    await shoot(page, 'series-bad-rule');
    await field(page, 'Rule').fill('FREQ=MONTHLY;BYMONTHDAY=1,15');
    await button(page, 'Confirm booking').tap();

    await page.getByText(/^4[89] dates, from .* booked up to/).waitFor();
    expect(new Set((await startsOf('nikko')).map((start) => start.slice(8, 10)))).toEqual(new Set(['01', '15']));
  });

  test('changes one date or the following ones, and sends the rule only once it is changed', async () => {
    const id = await book('hakone', DAY, 'FREQ=WEEKLY;COUNT=4');
    const page = await openPage(system.sites[0]);

    await change(page, `${id}-1`, 'Only this one');
    await field(page, 'Title').fill('Kick-off');
    expect(await save(page)).toEqual({ title: 'Kick-off' });

    await change(page, `${id}-1`, 'All to come');
    await button(page, 'Change the pattern').click();
    await field(page, 'Times').fill('3');
    await page.getByText('1 will be cancelled.').waitFor();
    await shoot(page, 'series-new-rule');
    await save(page);
    expect((await datesOf('hakone')).map(({ title }) => title)).toEqual(['Kick-off', 'Standing', 'Standing']);

    await change(page, `${id}-2`, 'This and following');
    await field(page, 'From').fill('15:00');
    await page.getByText('2 dates can be changed.').waitFor();
    await shoot(page, 'series-change');
    await button(page, 'Change the pattern').click();
    expect(await save(page)).not.toHaveProperty('rrule');
    expect((await startsOf('hakone')).map((start) => start.slice(11))).toEqual(['13:00', '15:00', '15:00']);
  });

  test('opens the pattern when a monthly series moves to another day', async () => {
    const year = Number(DAY.slice(0, 4)) + 1;
    const id = await book('acacia', `${year}-03-10`, 'FREQ=MONTHLY;BYMONTHDAY=10;COUNT=2');
    const page = await openPage(system.sites[0]);

    await change(page, `${id}-1`, 'All to come');
    await field(page, 'Date').fill(`${year}-03-12`);
    await page.getByText('Every month on day 12, 2 times').waitFor();
    await save(page);

    expect(await startsOf('acacia')).toEqual([`${year}-03-12T13:00`, `${year}-04-12T13:00`]);
  });
});
