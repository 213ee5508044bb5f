import type { BookingNotice, BookingView } from '@roomlog/contracts';
import type { Locator, Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { book, freshDay, useHotelChain } from '../api/hotel-chain.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';

const press = (within: Locator, name: string) => within.getByRole('button', { name, exact: true }).click();
const requests = (page: Page) => page.getByRole('main').getByRole('listitem');
const request = (page: Page, title: string) => requests(page).filter({ hasText: title });

describe.skipIf(noBrowser)('approvals', () => {
  const chain = useHotelChain({ sites: 1 });
  const statusOf = async ({ id }: BookingView) => (await chain.admin.get(`/bookings/${id}`)).body.status;
  const lastStepOf = async ({ id }: BookingView) =>
    (await chain.system.sites[0].list<BookingNotice>(`/bookings/${id}/history`)).at(-1);

  /** A hotel of the test's own, with one room that needs approval, and its manager at the queue. */
  async function openQueue(hotelId: string) {
    const roomId = `${hotelId}-hall`;
    await chain.system.addHotel(hotelId, [{ id: roomId, name: 'Hall', policy: { approval: true } }], 'Asia/Tokyo');
    const [member, manager] = [await chain.user('member', hotelId), await chain.user('manager', hotelId)];
    const page = await openPage(chain.system.sites[0], '/approvals', { user: manager });
    await page.getByText('No request is waiting').waitFor();
    const ask = (title: string, fields: object) => book(member.agent, { roomId, title, ...fields });
    return { page, dialog: page.getByRole('dialog'), roomId, member, ask };
  }

  test('competing requests appear side by side, and are approved, put on the waitlist and declined', async () => {
    const { page, dialog, member, ask } = await openQueue('osaka');
    const day = freshDay();
    const first = await ask('Gala', { ...day('11:00', '13:00'), attendees: 8, note: '<b>With a band</b>' });
    const second = await ask('Summit', day('10:00', '12:00'));
    const third = await ask('Quiz', day('11:30', '12:30'));

    await page.getByRole('link', { name: 'Approvals 3 waiting' }).waitFor();
    expect(await requests(page).getByRole('link').allInnerTexts()).toEqual(['Gala', 'Summit', 'Quiz']);
    expect(await request(page, 'Gala').innerText()).toMatch(new RegExp(`${member.name}[^]*8[^]*<b>With a band</b>`));
    await request(page, 'Gala').getByRole('button', { name: 'Approve' }).dblclick();
    await request(page, 'Summit').getByText('Room taken').waitFor();
    await shoot(page, 'approvals-clash');
    await press(request(page, 'Summit'), 'Approve onto the waitlist');
    await request(page, 'Summit').waitFor({ state: 'hidden' });
    await press(request(page, 'Quiz'), 'Decline');
    await dialog.getByLabel('Reason').fill('The gala asked first');
    await page.route('**/decline', (route) => route.fetch().then(() => route.abort()));
    await page.keyboard.press('Enter');
    await dialog.getByText('this may have gone through').waitFor();
    expect(await dialog.getByLabel('Reason').isDisabled()).toBe(true);
    await page.unrouteAll({ behavior: 'wait' });
    await press(dialog, 'Try again');
    await page.getByText('"Quiz" is declined.').waitFor();

    await page.getByText('No request is waiting').waitFor();
    expect(await Promise.all([first, second].map(statusOf))).toEqual(['confirmed', 'waiting']);
    expect(await lastStepOf(third)).toMatchObject({ status: 'declined', reason: 'The gala asked first' });
  });

  test('a series is one entry, and is approved whole but for the date that is taken', async () => {
    const { page, dialog, roomId, ask } = await openQueue('kyoto');
    const series = await ask('Choir', { ...freshDay()('18:00', '19:00'), rrule: 'FREQ=WEEKLY;COUNT=30' });
    const { start, end } = series.series!.occurrences[2]!;
    await book(chain.admin, { roomId, start, end });

    await page.getByText('1 of 30 dates blocked').waitFor();
    await page.getByRole('link', { name: 'Approvals 1 waiting' }).waitFor();
    expect(await requests(page).count()).toBe(1);
    await shoot(page, 'approvals-series');
    await press(request(page, 'Choir'), 'Approve');
    await dialog.getByRole('radio', { name: /^All/ }).check();
    await press(dialog, 'Approve');
    await dialog.getByText('Room taken').first().waitFor();
    await expectAccessible(page);
    await shoot(page, 'approvals-series-blocked');
    await press(dialog, 'Skip those dates');

    await page.getByText('"Choir" is approved, but for one date.').waitFor();
    expect(await chain.system.sites[0].list('/bookings', { seriesId: series.id })).toHaveLength(29);
  });

  test('a rule is overridden with a reason, and a colleague who was quicker is named', async () => {
    const { page, dialog, roomId, ask } = await openQueue('nara');
    const crowded = await ask('Lecture', { ...freshDay()('09:00', '10:00'), attendees: 10 });
    const raced = await ask('Recital', freshDay()('09:00', '10:00'));
    await chain.admin.patch(`/rooms/${roomId}`).send({ capacity: 9 }).expect(200);

    await press(request(page, 'Lecture'), 'Approve');
    await dialog.getByLabel('Reason to override').fill('One more chair');
    await press(dialog, 'Override');
    await request(page, 'Lecture').waitFor({ state: 'hidden' });
    expect(await lastStepOf(crowded)).toMatchObject({ overrode: ['too-many-people'], reason: 'One more chair' });

    await press(request(page, 'Recital'), 'Decline');
    const colleague = await chain.user('manager', 'nara');
    await colleague.agent.post(`/bookings/${raced.id}/approve`).send({}).expect(200);
    await press(dialog, 'Decline');

    await dialog.getByText(`${colleague.name} got there first`).waitFor();
    await shoot(page, 'approvals-overtaken');
    expect(await statusOf(raced)).toBe('confirmed');
  });

  test('are not offered to the desk', async () => {
    const page = await openPage(chain.system.sites[0], '/approvals', { user: await chain.user('desk') });

    await page.getByText('You do not manage Hotel berlin').waitFor();
    expect(await page.getByRole('link', { name: 'Approvals' }).count()).toBe(0);
  });
});
