import { readFile } from 'node:fs/promises';
import jsQR from 'jsqr';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { book } from '../api/hotel-chain.js';
import type { System } from '../system/start-system.js';
import { between } from '../system/times.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, dayIn, field, startChain } from './front-desk.js';
import { printedBy } from './paper.js';

const on = (day: string, from: string, to: string) => ({ start: `${day}T${from}`, end: `${day}T${to}` });
const row = (page: Page, text: string) => page.getByRole('listitem').filter({ hasText: text });

async function aPicture() {
  const buffer = await sharp({ create: { width: 800, height: 400, channels: 3, background: 'ivory' } })
    .png()
    .toBuffer();
  return { name: 'picture.png', mimeType: 'image/png', buffer };
}

async function choose(page: Page, label: string, option: string): Promise<void> {
  await page.getByRole('combobox', { name: label }).click();
  await page.getByRole('option', { name: option }).click();
}

describe.skipIf(noBrowser)('the building', () => {
  let system: System;
  const open = (path: string, options?: Parameters<typeof openPage>[2]) =>
    openPage(system.sites[0], `${path}${path.includes('?') ? '&' : '?'}hotel=tokyo`, options);
  const aMember = () => system.addUser({ role: 'member', hotelId: 'tokyo' });
  beforeAll(async () => {
    system = await startChain();
  });
  afterAll(() => system[Symbol.asyncDispose]());

  test('a manager draws a floor by mouse and by keys; it then shows live what is free, and a tap books', async () => {
    const page = await open('/admin/floors');
    await button(page, 'Add a floor').click();
    await field(page, 'Name').fill('Ground');
    await button(page, 'Save').click();
    await page.locator('input[type=file]').setInputFiles(await aPicture());
    await button(page, 'Replace the plan').waitFor();
    await choose(page, 'Room or desk', 'Fuji');
    const { x, y } = (await page.getByRole('application').boundingBox())!;
    await page.mouse.move(x + 40, y + 40);
    await page.mouse.down();
    await page.mouse.move(x + 300, y + 200);
    await page.mouse.up();
    await choose(page, 'Room or desk', 'Hakone');
    await button(page, 'Put it in the middle').click();
    for (const key of ['ArrowRight', 'Shift+ArrowDown']) await page.keyboard.press(key);
    await expectAccessible(page);
    await shoot(page, 'floor-editor');
    await button(page, 'Save').click();
    await button(page, 'Draw Ground').waitFor();
    const [floor] = (await system.admin.get('/floors?hotelId=tokyo')).body.items;
    expect(floor.shapes).toMatchObject([
      { roomId: 'fuji' },
      {
        roomId: 'hakone',
        corners: [
          [4550, 4500],
          [5550, 4500],
          [5550, 5550],
          [4550, 5550],
        ],
      },
    ]);

    await page.goto(`/plan?date=${dayIn(5)}`);
    await button(page, 'Book Hakone').waitFor();
    await book(system.admin, { roomId: 'hakone', ...on(dayIn(5), '08:00', '11:00') });
    await row(page, 'Hakone').getByText('Taken until 11:00').waitFor();
    await button(page, 'Zoom in').click();
    await button(page, 'Show the whole floor').click();
    await expectAccessible(page);
    await page.locator('[data-name=Fuji] polygon').click();
    await button(page, 'Confirm booking').click();
    await page.locator('[data-name=Fuji][data-tone=taken]').waitFor();
  });

  test('a member books one of the desks that a manager has added, and is found once they allow it', async () => {
    const [ann, bob] = [await aMember(), await aMember()];
    const admin = await open('/admin/desks');
    await button(admin, 'Add desks').click();
    await field(admin, 'Name').fill('Window');
    await choose(admin, 'Room type', 'huddle');
    await field(admin, 'How many').fill('2');
    await button(admin, 'Save').click();
    await button(admin, 'Edit Window 2').waitFor();

    const page = await open(`/desks?date=${dayIn(3)}`, { user: ann, viewport: 'phone' });
    await button(page, 'Book Window 2').click();
    await button(page, /^Morning/).click();
    await row(page, 'Window 2').getByText('Morning: You · Afternoon: Free').waitFor();
    await button(page, 'Book Window 1').click();
    await button(page, /^Whole day/).click();
    await page.getByText('already has a desk').waitFor();
    await page.keyboard.press('Escape');
    const allowed = page.waitForResponse((response) => response.request().method() === 'PUT');
    await page.getByRole('switch').check();
    await allowed;
    await expectAccessible(page);

    const other = await open(`/desks?date=${dayIn(3)}`, { user: bob });
    await other.getByLabel('Where does my colleague sit?').fill(ann.name);
    await expect.poll(() => other.getByRole('listitem').allInnerTexts()).toEqual([expect.stringMatching(/^Window 2/)]);
  });

  test('an organiser pastes a list, and reception signs a visitor in, prints a badge and signs them out', async () => {
    const host = await aMember();
    const { id, start } = await book(host.agent, { roomId: 'nikko', ...between(0, 45) });
    const page = await open(`/bookings/${id}`, { user: host });
    await button(page, 'Expect visitors').click();
    await button(page, 'Paste a list').click();
    await field(page, 'List').fill('Ada Lovelace <ada@quill.example>\nPeep, Bo');
    await button(page, 'Read the list').click();
    await page.getByText('Peep, Bo: It is not clear').waitFor();
    await expectAccessible(page);
    await shoot(page, 'visitors-paste');
    await field(page, 'List').fill('Bo Peep');
    await button(page, 'Read the list').click();
    await button(page, 'Invite them').click();
    await page.getByText('2 visitors are expected.').waitFor();

    const desk = await open(`/visitors?date=${start.slice(0, 10)}`);
    await button(desk, 'Sign in Ada Lovelace').click();
    await page.getByText('Your visitor is here: Ada Lovelace').waitFor();
    expect(await printedBy(button(desk, 'Badge for Ada Lovelace'), 'badge')).toMatch(
      new RegExp(`^VISITOR[^]*Ada Lovelace[^]*Host: ${host.name}`),
    );
    await expectAccessible(desk);
    const ada = (await system.sites[0].list<{ status: string; pass: string }>('/visits', { bookingId: id })).find(
      ({ status }) => status === 'arrived',
    );
    await button(desk, 'Scan').click();
    await field(desk, 'Hand scanner').fill(ada!.pass);
    await desk.keyboard.press('Enter');
    await desk.getByRole('dialog').getByRole('button', { name: 'Sign out Ada Lovelace' }).click();
    await desk.getByRole('dialog').getByText('Has left').waitFor();
  });

  test("a room's code leads to its check-in and to a fault report, which closes the room and moves its meeting", async () => {
    const ann = await aMember();
    const room = { hotelId: 'tokyo', typeId: 'meeting', capacity: 50, amenities: ['Projector'] };
    for (const id of ['ume', 'take'])
      await system.admin
        .post('/rooms')
        .send({ ...room, id, name: id })
        .expect(201);
    await book(ann.agent, { roomId: 'ume', ...between(-5, 20) });
    const later = await book(ann.agent, { roomId: 'ume', ...between(120, 180), attendees: 45 });
    const manager = await open('/admin/room-codes');
    const { data, info } = await sharp(await manager.getByRole('img', { name: 'Code of ume' }).screenshot())
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    expect(await printedBy(button(manager, 'Print'), 'room-codes')).toContain('Scan to check in');

    const page = await openPage(system.sites[0], jsQR(new Uint8ClampedArray(data), info.width, info.height)!.data, {
      user: ann,
      viewport: 'phone',
    });
    await button(page, 'Check in').click();
    await row(page, 'Checked in').waitFor();
    await button(page, 'Report a fault').click();
    await field(page, 'What is broken').selectOption('Projector');
    await field(page, 'What is wrong').fill('Smoke <b>everywhere</b>');
    await page.locator('input[type=file]').setInputFiles(await aPicture());
    await field(page, 'The room cannot be used').check();
    await expectAccessible(page);
    await shoot(page, 'fault-report');
    await button(page, 'Report it').click();
    await page.getByText('Thank you. The fault is reported.').waitFor();
    await page.getByRole('main').getByText('Projector: Smoke <b>everywhere</b>').waitFor();
    await shoot(page, 'room-page');

    await manager.goto('/inbox');
    await manager.getByRole('link', { name: 'A room cannot be used' }).click();
    await manager.getByRole('img', { name: 'Photo of the fault' }).waitFor();
    await expectAccessible(manager);
    await shoot(manager, 'fault');
    await button(manager, 'Close it, and move its meetings').click();
    await field(manager, 'Reason').fill('Out of order');
    await button(manager, 'Apply the plan').click();
    await button(manager, 'Mark as fixed').click();
    await button(manager, 'It is not fixed').waitFor();
    await button(manager, 'Open it again').click();
    await expect.poll(async () => (await system.admin.get('/rooms/ume')).body.policy.closures).toEqual([]);
    expect((await system.admin.get(`/bookings/${later.id}`)).body.roomId).toBe('take');
  });

  test("the day's sheet marks what changed since it was printed, and door cards keep private titles off", async () => {
    const day = dayIn(20);
    const { id } = await book(system.admin, {
      roomId: 'fuji',
      ...on(day, '09:00', '10:00'),
      title: 'Board',
      attendees: 8,
    });
    await book(system.admin, {
      roomId: 'fuji',
      ...on(day, '10:30', '12:00'),
      title: 'Project Heron',
      private: true,
      catering: 'Tea',
    });
    const page = await open(`/day-sheet?date=${day}`);
    await page.getByRole('cell', { name: 'Tea' }).waitFor();

    expect(await printedBy(button(page, 'Print the sheet'), 'day-sheet-paper')).toMatch(
      /Board[^]*People: 8[^]*Project Heron[^]*Tea[^]*30 min/,
    );
    await button(page, 'Yes, it is printed').click();
    await page.getByText('Changes since: 0.').waitFor();
    await system.admin.patch(`/bookings/${id}`).send({ attendees: 12 }).expect(200);

    await page.getByText('Changes since: 1.').waitFor();
    expect([await page.locator('del').innerText(), await page.locator('ins').innerText()]).toEqual([
      'People: 8',
      'People: 12',
    ]);
    await expectAccessible(page);
    await shoot(page, 'day-sheet-changed');
    const cards = await printedBy(button(page, 'Print door cards'), 'door-cards');
    expect(cards).toMatch(/Fuji[^]*Board[^]*Reserved/);
    expect(cards).not.toContain('Heron');
  });

  test('analytics show each figure with its definition, and give a table as CSV', async () => {
    const day = dayIn(30);
    const meeting = { roomId: 'acacia', ...on(day, '06:00', '12:00'), attendees: 10 };
    await book(system.admin, meeting);
    await system.admin
      .post('/bookings')
      .send({ ...meeting, title: 'Too late' })
      .expect(409);
    const page = await openPage(system.sites[0], `/analytics?hotel=nairobi&from=${day}&last=${day}`);

    await page.getByRole('img', { name: /meeting: 25%/i }).waitFor();
    expect(await page.locator('dl').innerText()).toMatch(
      /Utilisation\s+25%\s+Booked time[^]*Seats used\s+25%[^]*Turned away\s+1\s+Requests/,
    );
    await expectAccessible(page);
    await page.getByRole('region', { name: 'Room by room' }).getByRole('button', { name: 'Export' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: 'CSV' }).click(),
    ]);
    expect(await readFile(await download.path(), 'utf8')).toMatch(/Acacia,\w+,360,1440,360,25,/);
  });
});
