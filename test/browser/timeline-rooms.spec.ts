import type { BookingView } from '@roomlog/contracts';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { read } from '../api/hotel-chain.js';
import { startSystem, type System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot, type PageOptions } from './browser.js';
import { expectHistory, inDialog } from './history-page.js';
import { bar, book, DAY, dragByTouch, drawnHours, lane, pointAt, pull } from './timeline-page.js';

/** Enough for three blocks of lanes. The halls sort after them all, far from their sections. */
const ROOMS = Array.from({ length: 40 }, (_, index) => `r${index + 1}`);

describe.skipIf(noBrowser)('across rooms on the timeline', () => {
  let system: System;
  beforeAll(async () => {
    system = await startSystem({ sites: 1, partitions: 2 });
    await system.addHotel('berlin', ROOMS, 'Europe/Berlin');
    for (const [id, sections] of Object.entries({ West: ['r1', 'r2'], Whole: ['r1', 'r2', 'r3'] })) {
      const hall = { id, hotelId: 'berlin', name: id, typeId: 'meeting', capacity: 90, sections };
      await system.admin.post('/rooms').send(hall).expect(201);
    }
  });
  afterAll(() => system[Symbol.asyncDispose]());

  const open = (search: string, options?: PageOptions): Promise<Page> =>
    openPage(system.sites[0], `/?${search}`, options);
  const placeOf =
    ({ id }: Pick<BookingView, 'id'>) =>
    async (): Promise<string> => {
      const { roomId, start } = await read(system.admin, id);
      return `${roomId} ${start.slice(8, 16)}`;
    };

  test('a booking is dragged to another room and back, onto another to swap, and to a room far below', async () => {
    const series = await book(system.admin, 'r4', '09:00', '10:00', { rrule: 'FREQ=DAILY;COUNT=2' });
    const [first, second] = [{ id: `${series.id}-1` }, { id: `${series.id}-2` }];
    const other = await book(system.admin, 'r6', '09:30', '11:00', { title: 'Audit' });
    const page = await open(`date=${DAY}`);
    async function carry(from: string, to: string, hour = 9.5): Promise<void> {
      await lane(page, from).locator('[data-movable]').waitFor();
      await pull(page, await pointAt(lane(page, from), 9.5), await pointAt(lane(page, to), hour));
    }

    await carry('Room r4', 'Room r5', 11.5);
    await page.mouse.up();
    await page.getByText('Moved to Room r5').waitFor();
    expect([await placeOf(first)(), await placeOf(second)()]).toEqual(['r5 16T11:00', 'r4 17T09:00']);
    await page.getByRole('button', { name: 'Undo' }).click();
    await expect.poll(placeOf(first)).toBe('r4 16T09:00');

    await carry('Room r4', 'Room r6');
    await lane(page, 'Room r6').getByText('Swap rooms').waitFor();
    await shoot(page, 'timeline-onto-another');
    await page.mouse.up();
    await page.getByRole('dialog').getByText('From Room r6 to Room r4').waitFor();
    await expectAccessible(page);
    await shoot(page, 'timeline-swap');
    await inDialog(page, 'Swap').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect([await placeOf(first)(), await placeOf(other)()]).toEqual(['r6 16T09:00', 'r4 16T09:30']);

    await lane(page, 'Room r4').getByRole('link', { name: /Audit/ }).waitFor();
    const from = await pointAt(lane(page, 'Room r4'), 10);
    await pull(page, from, { x: from.x, y: 899 });
    await lane(page, 'Whole').locator('[data-sketch]').waitFor();
    const to = await pointAt(lane(page, 'Room r39'), 10);
    await page.mouse.move(to.x + 8, to.y);
    await page.mouse.up();
    await expect.poll(placeOf(other)).toBe('r39 16T09:30');
    expect(await drawnHours(lane(page, 'Room r39'))).toEqual([9.5, 11]);
  });

  test('a finger and the keys move a booking to another room, and its history names both', async () => {
    const booking = await book(system.admin, 'r4', '2091-05-21T09:00', '2091-05-21T10:00');
    const page = await open('date=2091-05-21', { viewport: 'tablet' });

    await dragByTouch(lane(page, 'Room r4'), 9.5, 9.5, lane(page, 'Room r5'));
    await page.getByText('Moved to Room r5').waitFor();

    await page.goto('/?date=2091-05-21&view=week');
    await bar(page, booking).focus();
    for (let number = 6; number <= 22; number++) {
      await page.keyboard.press('ArrowDown');
      await lane(page, `Room r${number}`).locator('[data-sketch]').waitFor();
    }
    await page.keyboard.press('PageDown');
    await page.keyboard.press('Enter');
    await page.getByText('Moved to Room r22').waitFor();
    expect(await placeOf(booking)()).toBe('r22 22T09:00');

    await page.keyboard.press('Enter');
    await expectHistory(page, ['Booked', 'Moved from Room r4 to Room r5', 'from Room r5 to Room r22.*22 May']);
  });

  test('halls and sections show what blocks them, also when that is out of sight', async () => {
    const on = (clock: string): string => `2091-06-06T${clock}`;
    await book(system.admin, 'West', on('09:00'), on('11:00'), { title: 'Launch' });
    await book(system.admin, 'r3', on('10:00'), on('12:00'), { title: 'Interview' });
    const closures = [{ name: 'New carpet', start: on('15:00'), end: on('18:00') }];
    await system.admin.patch('/rooms/r3').send({ policy: { closures } }).expect(200);
    const page = await open('date=2091-06-06');

    expect(await drawnHours(lane(page, 'Room r2'), '[data-blocked]:has-text("Blocked by West")')).toEqual([9, 11]);
    expect(await lane(page, 'Room r3').locator('[data-blocked]').count()).toBe(0);
    await expectAccessible(page);

    await page.goto('/?date=2091-06-06&view=month&room=Whole');
    const day = lane(page, / 6 Jun/);
    expect(await drawnHours(day, '[data-blocked]:has-text("West, Room r3")')).toEqual([9, 12]);
    expect(await drawnHours(day, '[data-closed]:has-text("New carpet")')).toEqual([15, 18]);

    const phone = await open('date=2091-06-06&room=Whole', { viewport: 'phone' });
    await phone.getByRole('link', { name: /Launch.*West.*Blocks Whole/ }).waitFor();
    await phone.getByText(/Closed: New carpet.*Whole/).waitFor();
  });
});
