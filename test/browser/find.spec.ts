import { describe, expect, test } from 'vitest';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { bookingsOf, button, DAY, field, FIND, roomsOn, startChain } from './front-desk.js';

describe.skipIf(noBrowser)('finding a room', () => {
  test("takes three clicks and the customer's details, in the hotel's time", async () => {
    await using system = await startChain();
    const page = await openPage(system.sites[0], '/account?hotel=tokyo', {
      user: await system.addUser({ role: 'desk' }),
    });

    await page.getByRole('link', { name: 'Find a room' }).click();
    await page.getByLabel('Date').fill(DAY);
    await page.getByLabel('From').fill('09:30');
    await button(page, 'Book Fuji').click();
    await field(page, 'Customer').fill('Mei <b>Tanaka</b>');
    await field(page, 'Phone').fill('+81 3 5550 0100');
    await field(page, 'ID number').fill('TK-1');
    await button(page, 'Confirm booking').dblclick();

    await page.getByText(/^Booked\. The confirmation number is/).waitFor();
    expect(await bookingsOf(system)).toMatchObject([
      {
        roomId: 'fuji',
        start: `${DAY}T09:30:00+09:00`,
        end: `${DAY}T10:30:00+09:00`,
        title: 'Meeting',
        customer: { name: 'Mei <b>Tanaka</b>', phone: '+81 3 5550 0100', idNumber: 'TK-1' },
      },
    ]);
    await expect.poll(() => roomsOn(page)).toEqual(['Hakone', 'Nikko']);
  });

  test('narrows by seats, amenities and type, widens to the chain, and keeps it all in the URL', async () => {
    await using system = await startChain();
    const page = await openPage(system.sites[0], FIND);

    await page.getByLabel('People').fill('10');
    await expect.poll(() => roomsOn(page)).toEqual(['Fuji', 'Hakone']);
    await page.getByText('Whole chain').click();
    await expect.poll(() => roomsOn(page)).toEqual(['Acacia', 'Fuji', 'Hakone']);
    await page.getByRole('combobox', { name: 'Amenities' }).fill('projector');
    await page.keyboard.press('Enter');
    await expect.poll(() => roomsOn(page)).toEqual(['Fuji']);

    await page.reload();
    await expect.poll(() => roomsOn(page)).toEqual(['Fuji']);
    await page.getByRole('combobox', { name: 'Room type' }).click();
    await page.getByRole('option', { name: 'huddle' }).click();
    await page.getByText('No room is free for that').waitFor();
  });

  test('completes a returning customer from a few digits, by keyboard alone', async () => {
    await using system = await startChain();
    const customer = { name: '田中 芽衣', phone: '+81 3 5550 0199', idNumber: 'TK-2' };
    await system.admin
      .post('/bookings')
      .send({ roomId: 'nikko', start: `${DAY}T08:00`, end: `${DAY}T09:00`, title: 'Call', customer });
    const page = await openPage(system.sites[0], FIND);

    await button(page, 'Book Fuji').press('Enter');
    await field(page, 'Phone').pressSequentially('0199');
    await page.getByRole('option', { name: /田中/ }).waitFor();
    await expectAccessible(page);
    for (const key of ['ArrowDown', 'Enter', 'Enter']) await page.keyboard.press(key);

    await expect.poll(() => bookingsOf(system)).toMatchObject([{ customer }, { roomId: 'fuji', customer }]);
  });

  test.each([
    ['desk', 'light'],
    ['phone', 'dark'],
  ] as const)('is accessible on a %s, in %s', async (viewport, colourScheme) => {
    await using system = await startChain();
    const page = await openPage(system.sites[0], FIND, { viewport, colourScheme });
    await button(page, 'Book Fuji').waitFor();
    await expectAccessible(page);
    await button(page, 'Book Fuji').click();
    await system.admin
      .post('/bookings')
      .send({ roomId: 'fuji', start: `${DAY}T14:00`, end: `${DAY}T15:00`, title: 'First' });

    await page.getByText('An earlier request holds this room').waitFor();
    await shoot(page, `taken-${viewport}`);
    await expectAccessible(page);
    expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
  });
});

describe.skipIf(noBrowser)('booking now', () => {
  test('takes one tap on a phone, offers only the lengths that are free, and can be undone', async () => {
    await using system = await startChain();
    const soon = (minutes: number) => new Date(Date.now() + minutes * 60_000).toISOString();
    await system.admin.post('/bookings').send({ roomId: 'fuji', start: soon(45), end: soon(90), title: 'Later' });
    await system.admin.post('/bookings').send({ roomId: 'hakone', start: soon(-5), end: soon(30), title: 'Running' });
    const page = await openPage(system.sites[0], '/now?hotel=tokyo', { viewport: 'phone' });

    await expect.poll(() => roomsOn(page)).toEqual(['Fuji', 'Nikko']);
    expect(await button(page, '60 min in Fuji').isDisabled()).toBe(true);
    await expectAccessible(page);
    await button(page, '30 min in Fuji').tap();

    await page.getByText('Fuji is booked until').waitFor();
    await shoot(page, 'booked-now');
    const walkIn = (await bookingsOf(system)).find(({ title }) => title === 'Walk-in')!;
    expect(Date.parse(walkIn.end) - Date.parse(walkIn.start)).toBe(30 * 60_000);
    await button(page, 'Undo').tap();
    await expect.poll(() => bookingsOf(system)).toHaveLength(2);
  });
});
