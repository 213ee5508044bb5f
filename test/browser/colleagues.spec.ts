import { describe, expect, test } from 'vitest';
import { noBrowser, openPage } from './browser.js';
import { bookingsOf, button, DAY, field, FIND, startChain } from './front-desk.js';

describe.skipIf(noBrowser)('with colleagues at work', () => {
  test("saving on top of another's move saves the period that the form shows", async () => {
    await using system = await startChain();
    const meeting = { roomId: 'fuji', start: `${DAY}T10:00`, end: `${DAY}T11:00`, title: 'Review' };
    const { id } = (await system.admin.post('/bookings').send(meeting)).body;
    const page = await openPage(system.sites[0], `/bookings/${id}`);
    await button(page, 'Change').click();
    await field(page, 'To').fill('12:00');
    await system.admin
      .patch(`/bookings/${id}`)
      .send({ start: `${DAY}T07:00`, end: `${DAY}T08:00`, title: 'Theirs' })
      .expect(200);

    await button(page, 'Save changes').click();
    await button(page, 'Save my changes on top').click();

    const saved = { start: `${DAY}T10:00:00+09:00`, end: `${DAY}T12:00:00+09:00`, title: 'Theirs' };
    await expect.poll(() => bookingsOf(system)).toMatchObject([saved]);
  });

  test('a tab drops what was typed in it once someone else has signed in at another', async () => {
    await using system = await startChain();
    const { username, password, name } = await system.addUser({ role: 'member' });
    const page = await openPage(system.sites[0], FIND);
    await page.clock.install();
    await button(page, 'Book Fuji').click();
    await field(page, 'ID number').fill('TK-9');

    await page.request.post('/api/v1/sessions', { headers: { 'roomlog-client': 'web' }, data: { username, password } });
    await page.clock.fastForward(10_000);
    await page.evaluate("dispatchEvent(new Event('visibilitychange'))");

    await button(page, `Account of ${name}`).waitFor();
    expect(await page.getByRole('dialog').count()).toBe(0);
  });
});
