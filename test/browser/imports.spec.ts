import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { book, bookingsOf, freshDay, useHotelChain } from '../api/hotel-chain.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';

const choose = (page: Page, name: string, buffer: Buffer) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: 'application/vnd.ms-excel', buffer });
const rows = (page: Page) => () => page.getByRole('table', { name: 'Rows' }).locator('tbody tr').allInnerTexts();
const counts = (page: Page) => () => page.getByRole('main').getByRole('status').innerText();
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

describe.skipIf(noBrowser)('the import page', () => {
  const chain = useHotelChain({ sites: 1 });

  test('a manager answers what the file leaves open, previews it, imports it and keeps the report', async () => {
    const year = new Date().getUTCFullYear() + 1;
    const file = [
      'Belegung im Mai',
      'Datum;Von;Bis;Raum;Was;Kunde;Kasse',
      `06.05.${year};9:00;10:30;alder;Café <b>Müller</b>;Brightwell;4`,
      `06.05.${year};10:00;11:00;alder;=2+3;;`,
      `07.05.${year};14:00;18:00;Orangerie;Wedding rehearsal;Lee;`,
      `07.05.${year};9:00;12:00;Saal 2;Sales training;;`,
      `08.05.${year};9:00;;alder;Board;;`,
    ].join('\r\n');
    const page = await openPage(chain.system.sites[0], '/admin', { user: await chain.user('manager') });
    await page.getByRole('link', { name: 'Import' }).click();
    await page.getByRole('button', { name: 'Choose a file' }).waitFor();
    await shoot(page, 'import-choose');
    await choose(page, 'may.csv', Buffer.from(file, 'latin1'));

    await page.getByLabel('How was the file saved?').selectOption('windows-1252');
    await page.getByText('Which column is which?').waitFor();
    await shoot(page, 'import-columns');
    await page.getByLabel('Title', { exact: true }).selectOption('Was');
    await page.getByText(`row 1 has "06.05.${year} 9:00"`).waitFor();
    await expectAccessible(page);
    await shoot(page, 'import-question');
    await page.getByLabel('Does the day or the month come first?').selectOption('dmy');
    await expect.poll(counts(page)).toBe('1 to book, 3 refused, 1 skipped');
    await page.getByLabel('Saal 2').selectOption('birch');
    await page.getByLabel('Add 1 new room').check();
    await expect.poll(counts(page)).toBe('3 to book, 1 refused, 1 skipped');
    expect((await rows(page)())[0]).toMatch(/Café <b>Müller<\/b>\s+alder\s+.*6 May.*0?9:00.10:30\s+To book/);
    const booked = () => bookingsOf(chain.admin, { hotelId: 'berlin', from: `${year}-05-06`, to: `${year}-05-09` });
    expect(await booked()).toEqual([]);
    await expectAccessible(page);
    await shoot(page, 'import-preview');

    await press(page, 'Import 3 bookings');
    await expect.poll(counts(page)).toBe('3 booked, 1 refused, 1 skipped');
    await shoot(page, 'import-report');
    expect(await booked()).toMatchObject([
      { roomId: 'alder', title: 'Café <b>Müller</b>', customer: { name: 'Brightwell' } },
      { roomId: 'birch', title: 'Sales training' },
      { title: 'Wedding rehearsal' },
    ]);
    await press(page, '1 Refused');
    await expect.poll(rows(page)).toEqual([expect.stringContaining('Row 1 has the room')]);
    const download = page.waitForEvent('download');
    await press(page, 'Download these rows');
    const [, ...lines] = (await readFile(await (await download).path(), 'utf8')).trim().split('\r\n');
    expect(lines).toEqual([expect.stringMatching(/^2,alder,.*,'=2\+3,refused,room-taken,/)]);

    await press(page, 'Back to the preview');
    await expect.poll(counts(page)).toBe('0 to book, 1 refused, 4 skipped');
  });

  test('a calendar is dropped on a phone, and an import whose answer breaks off is continued', async () => {
    const day = freshDay();
    await book(chain.admin, { roomId: 'cedar', ...day('09:00', '10:00') });
    const date = day.date.replaceAll('-', '');
    const events = ['09', '11', '13'].map(
      (hour) => `BEGIN:VEVENT\nSUMMARY:Talk at ${hour}\nDTSTART:${date}T${hour}0000\nDURATION:PT1H\nEND:VEVENT\n`,
    );
    const page = await openPage(chain.system.sites[0], '/admin/import', { viewport: 'phone', colourScheme: 'dark' });
    const dataTransfer = await page.evaluateHandle(`{
      const transfer = new DataTransfer();
      transfer.items.add(new File([${JSON.stringify(`BEGIN:VCALENDAR\n${events.join('')}END:VCALENDAR\n`)}], 'cedar.ics'));
      transfer;
    }`);
    await page.getByText('Drop a spreadsheet').dispatchEvent('drop', { dataTransfer });
    await page.getByLabel('Rows without a room').selectOption('cedar');
    await expect.poll(counts(page)).toBe('2 to book, 1 refused, 0 skipped');

    const start = { type: 'start', dryRun: false, total: 3, rooms: [] };
    await page.route('**/imports?*', (route) => route.fulfill({ body: `${JSON.stringify(start)}\n` }), { times: 1 });
    await press(page, 'Import 2 bookings');
    await page.getByRole('heading', { name: 'Import interrupted' }).waitFor();
    await press(page, 'Continue');
    await expect.poll(counts(page)).toBe('2 booked, 1 refused, 0 skipped');
    expect((await rows(page)())[0]).toContain('The room is already booked');
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    await expectAccessible(page);
    await shoot(page, 'import-phone');
  });

  test('a report of 100,000 rows is drawn a page at a time', async () => {
    const page = await openPage(chain.system.sites[0], '/admin/import');
    const all = Array.from({ length: 100_000 }, (_, index) => ({
      row: index + 1,
      room: 'alder',
      title: `Talk ${index + 1}`,
      result: index % 1000 === 999 ? 'refused' : 'accepted',
    }));
    const totals = { accepted: 99_900, refused: 100, skipped: 0 };
    const lines = [
      { type: 'start', dryRun: true, total: all.length, rooms: [] },
      ...Array.from({ length: 200 }, (_, at) => ({
        type: 'rows',
        rows: all.slice(at * 500, at * 500 + 500),
        ...totals,
      })),
      { type: 'end', ...totals },
    ];
    await page.route('**/imports?*', (route) =>
      route.fulfill({ body: lines.map((line) => `${JSON.stringify(line)}\n`).join('') }),
    );
    await choose(page, 'year.csv', Buffer.from('room'));
    await page.getByRole('button', { name: 'Import 99,900 bookings' }).waitFor();
    await press(page, '4000');
    await expect.poll(async () => (await rows(page)()).at(-1)).toContain('Talk 100000');
    await press(page, '100 Refused');
    await expect.poll(async () => (await rows(page)())[0]).toContain('Talk 1000');
    expect(await rows(page)()).toHaveLength(25);
  });
});
