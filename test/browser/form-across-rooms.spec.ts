import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { book, historyOf, read } from '../api/hotel-chain.js';
import { startSystem, type System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, dayIn, field, findOn, openForm } from './front-desk.js';

describe.skipIf(noBrowser)('the booking form, across rooms', () => {
  let system: System;
  let member: Awaited<ReturnType<System['addUser']>>;

  beforeAll(async () => {
    system = await startSystem();
    const rooms = [
      { id: 'fuji', name: 'Fuji', capacity: 12 },
      { id: 'hakone', name: 'Hakone', capacity: 14 },
      { id: 'nikko', name: 'Nikko', capacity: 4 },
      { id: 'east', name: 'East', capacity: 40 },
      { id: 'west', name: 'West', capacity: 40 },
    ];
    await system.addHotel('tokyo', rooms, 'Asia/Tokyo');
    const hall = { id: 'ballroom', name: 'Ballroom', capacity: 80, sections: ['east', 'west'] };
    await system.admin
      .post('/rooms')
      .send({ ...hall, hotelId: 'tokyo', typeId: 'meeting' })
      .expect(201);
    const equipment = [
      { id: 'projector', name: 'Projector', count: 3 },
      { id: 'microphone', name: 'Microphone', count: 6 },
    ];
    const policy = { bookingsPerDay: 1, minutesPerWeek: 48 * 60 };
    await system.admin.patch('/hotels/tokyo').send({ equipment, policy }).expect(200);
    member = await system.addUser({ role: 'member' });
  });
  afterAll(() => system[Symbol.asyncDispose]());

  const bookingsOn = (day: string) => system.sites[0].list(`/bookings?from=${day}T00:00&to=${day}T23:59`);
  const bookOn = (day: string, roomId: string, fields = {}) =>
    book(system.admin, { roomId, start: `${day}T13:00`, end: `${day}T14:00`, ...fields });

  test('books a member the best fit with equipment, says which room it is, and keeps to their limits', async () => {
    const day = dayIn(10);
    await bookOn(day, 'nikko', { equipment: [{ id: 'projector', count: 2 }] });
    const page = await openPage(system.sites[0], `${findOn(day)}&seats=10`, { user: member, viewport: 'phone' });
    await page.getByRole('listitem').filter({ hasText: 'Ballroom' }).getByText('Takes East and West').waitFor();
    await button(page, 'Book any of these').scrollIntoViewIfNeeded();
    await shoot(page, 'find-any-phone');

    await button(page, 'Book any of these').tap();
    await button(page, 'Equipment').tap();
    await page.getByText('1 of 3 free').waitFor();
    expect(await page.getByRole('button', { name: /Importance|Repeat/ }).count()).toBe(0);
    await field(page, 'Projector').fill('2');
    await button(page, 'Confirm booking').tap();
    await page.getByRole('alert', { name: 'Not enough equipment' }).waitFor();
    await shoot(page, 'form-equipment-phone');
    await expectAccessible(page);
    await field(page, 'Projector').fill('1');
    await button(page, 'Confirm booking').tap();

    await page.getByText('In Fuji').waitFor();
    expect(await bookingsOn(day)).toContainEqual(
      expect.objectContaining({ roomId: 'fuji', attendees: 10, equipment: [{ id: 'projector', count: 1 }] }),
    );
    await page.getByText('You may also have reached a limit: 1 booking a day per member').waitFor();

    await page.goto(findOn(dayIn(9)));
    await openForm(page, 'Hakone');
    await page.getByText('1 booking a day per member · 48 hours a week per member').waitFor();
    await field(page, 'Date').fill(day);
    await page.getByRole('alert', { name: 'Over the daily limit' }).waitFor();
  });

  test('moves a booking, says when a hall is in the way, and takes another room instead', async () => {
    const day = dayIn(11);
    const { id } = await bookOn(day, 'nikko');
    await bookOn(day, 'ballroom');
    const page = await openPage(system.sites[0], `/bookings/${id}`);
    await button(page, 'Change').click();
    await button(page, 'Importance').click();
    await page.getByRole('dialog').getByText('High', { exact: true }).click();
    await page.getByLabel(/^Do not move/).check();
    await page.getByRole('combobox', { name: 'Room', exact: true }).fill('Eas');
    await page.getByRole('option', { name: 'East, 40 seats' }).click();

    await page.getByText('That booking is of Ballroom, the hall that this room is part of.').waitFor();
    await shoot(page, 'form-move');
    await expectAccessible(page);
    await page.getByRole('combobox', { name: 'Room', exact: true }).fill('Fuj');
    await bookOn(day, 'fuji');
    await page.getByRole('option', { name: 'Fuji, 12 seats' }).click();
    await button(page, 'Hakone, same time, 14 seats').click();

    await page.getByText('In Hakone', { exact: true }).waitFor();
    expect(await read(system.admin, id)).toMatchObject({ roomId: 'hakone', importance: 'high', doNotMove: true });
  });

  test('moves an occurrence and those that follow it', async () => {
    const { id } = await bookOn(dayIn(20), 'fuji', { rrule: 'FREQ=DAILY;COUNT=3' });
    const page = await openPage(system.sites[0], `/bookings/${id}-2`);
    await button(page, 'Change').click();
    await page.getByRole('combobox', { name: 'Room', exact: true }).click();
    await page.getByRole('option', { name: /^Hakone/ }).click();
    await page.getByLabel('This and following').check();
    await button(page, 'Save changes').click();

    await page.getByText(/is changed$/).waitFor();
    const dates = await system.sites[0].list(`/bookings?seriesId=${id}`);
    expect(dates).toMatchObject([{ roomId: 'fuji' }, { roomId: 'hakone' }, { roomId: 'hakone' }]);
  });

  test('shows a manager the plan for making way, makes it anew when it is out of date, and applies it', async () => {
    const day = dayIn(12);
    const page = await openPage(system.sites[0], findOn(dayIn(13)));
    const review = await bookOn(day, 'east', { title: 'Sales review', attendees: 10 });
    const lunch = await bookOn(day, 'west', { title: 'Press lunch', attendees: 4, importance: 'high' });
    await openForm(page, 'Ballroom');
    await field(page, 'Title').fill('State visit');
    await field(page, 'Date').fill(day);
    await page.getByText(/That booking is of (East|West), a section of this hall/).waitFor();
    await shoot(page, 'form-taken-hall');
    await button(page, 'Make way for this meeting').click();

    const meeting = (title: string) => page.getByRole('dialog').getByRole('listitem').filter({ hasText: title });
    await meeting('Press lunch').getByText('Too important').waitFor();
    expect(await button(page, 'Move and book').isDisabled()).toBe(true);
    await shoot(page, 'relocation-blocked');
    await page.getByRole('dialog').getByText('Top', { exact: true }).click();
    await meeting('Press lunch').getByText('To Nikko').waitFor();
    await meeting('Sales review').getByText('To Fuji12 seats').waitFor();
    await button(page, 'Move and book').click();
    await page.getByText('Say why, for the organisers').waitFor();

    await field(page, 'Reason').fill('The minister is coming');
    await bookOn(day, 'fuji');
    await button(page, 'Move and book').click();
    await page.getByRole('alert', { name: 'That plan was out of date' }).waitFor();
    await meeting('Sales review').getByText('To Hakone').waitFor();
    expect(await read(system.admin, lunch.id)).toMatchObject({ roomId: 'west' });
    await shoot(page, 'relocation-plan');
    await expectAccessible(page);
    await page.setViewportSize({ width: 390, height: 844 });
    await page.emulateMedia({ colorScheme: 'dark' });
    await shoot(page, 'relocation-plan-phone');
    await button(page, 'Move and book').click();

    await page.getByText('2 meetings are moved').waitFor();
    expect(await bookingsOn(day)).toContainEqual(
      expect.objectContaining({ roomId: 'ballroom', title: 'State visit', importance: 'top' }),
    );
    expect(await read(system.admin, review.id)).toMatchObject({ roomId: 'hakone' });
    expect(await historyOf(system.admin, lunch.id)).toContainEqual(
      expect.objectContaining({ step: 'Relocated', roomId: 'nikko', reason: 'The minister is coming' }),
    );
  });
});
