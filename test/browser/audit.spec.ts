import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { askFor, book, freshDay, useHotelChain, type User } from '../api/hotel-chain.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';

const entries = (page: Page) => page.getByRole('list', { name: 'Entries' }).getByRole('listitem');
const texts = (page: Page) => () => entries(page).allInnerTexts();

describe.skipIf(noBrowser)('the audit', () => {
  const chain = useHotelChain({ sites: 1 });
  let auditor: User, clerk: User, member: User;
  let id: string;

  beforeAll(async () => {
    [auditor, clerk, member] = [await chain.user('auditor'), await chain.user('desk'), await chain.user('member')];
    const day = freshDay();
    const roles = [{ role: 'manager', hotelId: 'berlin' }];
    await chain.admin
      .patch(`/users/${(await chain.user('desk')).id}`)
      .send({ roles, password: 'a new password' })
      .expect(200);
    await chain.admin
      .patch('/rooms/birch')
      .send({ capacity: 14, policy: { noticeMinutes: 120 } })
      .expect(200);
    await book(clerk.agent, { roomId: 'cedar', title: 'Merger talks', private: true, ...day('09:00', '10:00') });
    ({ id } = await book(clerk.agent, {
      title: 'Board <b>meeting</b>',
      customer: { name: 'Brightwell' },
      ...day('09:00', '10:00'),
    }));
    await askFor(member.agent, day('09:30', '10:30')).expect(409);
    await clerk.agent
      .patch(`/bookings/${id}`)
      .send({ title: 'Board lunch', ...day('12:00', '13:00') })
      .expect(200);
  });

  test('an auditor finds a refusal and its winner, exports it, and follows the link', async () => {
    const page = await openPage(chain.system.sites[0], '/', { user: auditor });
    await page.getByRole('link', { name: 'Audit' }).click();

    await expect
      .poll(texts(page))
      .toContainEqual(
        expect.stringMatching(/Start\s+.*0?9:00\s+→[^]*12:00[^]*Board <b>meeting<\/b>\s+→[^]*Board lunch/),
      );
    const all = await page.getByRole('main').innerText();
    expect(all).toMatch(/Someone \(private\)[^]*Seats\s+10\s+→[^]*14[^]*Password\s+Changed/);
    expect(all).not.toMatch(/Merger|Brightwell/);
    await expectAccessible(page);
    await shoot(page, 'audit-desk');

    await page.getByLabel('Outcome').selectOption('Refused');
    await page.getByPlaceholder('Anyone').fill(member.name);
    await page.getByRole('option', { name: member.name }).click();
    await page.waitForURL(new RegExp(`outcome=refused.*user=${member.id}`));
    await page.reload();
    const story = `Refused: Room taken[^]*${member.name}[^]*Beaten by ${id}: ${clerk.name} at site-1 was [\\d,]+ ms earlier`;
    await expect.poll(texts(page)).toEqual([expect.stringMatching(new RegExp(story))]);

    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Export' }).click();
    await page.getByRole('menuitem', { name: 'CSV' }).click();
    const [, ...rows] = (await readFile(await (await download).path(), 'utf8')).trim().split('\n');
    expect(rows).toEqual([expect.stringContaining(`room-taken,${id},${clerk.id}`)]);
    await entries(page).getByRole('link', { name: id }).click();
    await page.getByRole('heading', { name: 'Board lunch' }).waitFor();
  });

  test('it fits a phone, in the dark', async () => {
    const page = await openPage(chain.system.sites[0], '/bookings', { viewport: 'phone', colourScheme: 'dark' });
    await page.getByRole('button', { name: /^Account of/ }).click();
    await page.getByRole('menuitem', { name: 'Audit' }).click();
    await entries(page).first().waitFor();
    await shoot(page, 'audit-phone');

    await page.getByRole('button', { name: 'Filters' }).click();
    await page.getByLabel('Booking number').fill(id.toLowerCase());

    await expect.poll(texts(page)).toHaveLength(3);
    expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
    await expectAccessible(page);
    await shoot(page, 'audit-phone-filters');
  });

  test('the desk is not offered it', async () => {
    const page = await openPage(chain.system.sites[0], '/audit', { user: clerk });

    await page.getByText('The audit is for auditors, managers and admins').waitFor();
    expect(await page.getByRole('link', { name: 'Audit' }).count()).toBe(0);
  });
});
