import { describe, expect, test, vi } from 'vitest';
import { startSystem } from '../system/start-system.js';
import { noBrowser, openPage, shoot } from './browser.js';
import { actionsOn, expectHistory, titlesOn } from './history-page.js';
import { bar, book, inMinutes } from './timeline-page.js';

describe.skipIf(noBrowser)('as time passes', () => {
  test('a no-show and a lapsed hold tell of themselves, beside a meeting that was checked in', async () => {
    // The system runs in this process, so it is set up an hour ago.
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 3_600_000, shouldAdvanceTime: true });
    using clock = { [Symbol.dispose]: () => void vi.useRealTimers() };
    await using system = await startSystem();
    await system.addHotel(
      'london',
      ['a', 'b', 'c'].map((id) => ({ id, policy: { checkInMinutes: 45 } })),
    );
    const [start, end] = [inMinutes(10), inMinutes(130)];
    const missed = await book(system.admin, 'a', start, end, { title: 'Missed' });
    const attended = await book(system.admin, 'b', start, end, { title: 'Attended' });
    const lapsed = await book(system.admin, 'c', start, end, { holdUntil: inMinutes(5) });
    await system.admin.post(`/bookings/${attended.id}/check-in`).expect(200);
    clock[Symbol.dispose]();

    const page = await openPage(system.sites[0], `/?date=${start.slice(0, 10)}`);
    await page.getByRole('link', { name: /^Missed.*No-show/ }).waitFor();
    await page.getByRole('link', { name: /^Attended.*Checked in/ }).waitFor();
    await bar(page, lapsed).waitFor({ state: 'detached' });
    expect(await bar(page, missed).locator('[data-grip]').count()).toBe(0);
    await shoot(page, 'timeline-attendance');

    await page.goto('/bookings');
    await page.getByLabel('Status').selectOption('No-shows');
    await expect.poll(() => titlesOn(page)).toEqual(['Missed']);
    await page.getByRole('link', { name: 'Missed' }).click();
    await expectHistory(page, ['Booked by', 'Released, as nobody checked in.*automatically']);
    expect(await actionsOn(page)).toEqual([]);
    await shoot(page, 'booking-no-show');
    await page.goto(`/bookings/${lapsed.id}`);
    await expectHistory(page, ['Held by', 'Expired, as nobody confirmed it in time.*automatically']);
  });
});
