import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, startChain } from './front-desk.js';
import { inMinutes } from './timeline-page.js';

describe.skipIf(noBrowser)('the roll call', () => {
  let system: System;
  beforeAll(async () => {
    system = await startChain({ settings: () => ({ silence: 400 }) });
  });
  afterAll(() => system[Symbol.asyncDispose]());

  test('lists everyone on a phone at a site that is cut off, and keeps its ticks through a reload', async () => {
    const [site] = system.sites;
    const walkIn = (visitor: object) => system.admin.post('/visits/walk-in').send({ hotelId: 'tokyo', visitor });
    const meeting = { roomId: 'fuji', start: inMinutes(-5), end: inMinutes(55), title: 'Board', attendees: 9 };
    await system.admin
      .post('/bookings')
      .send({ ...meeting, customer: { name: 'Brightwell Freight' } })
      .expect(201);
    await walkIn({ name: 'Ada <b>Early</b>', company: 'Quill', phone: '+44 (20) 7946 0101' }).expect(201);
    await site.cutOff();
    await walkIn({ name: 'Bo Late' }).expect(202);

    const page = await openPage(site, '/roll-call?hotel=tokyo', { viewport: 'phone' });
    await page.getByRole('checkbox', { name: 'Ada <b>Early</b>' }).check();
    await page.reload();

    await page.getByText('Still to account for: 2 of 3').waitFor();
    expect(await page.getByRole('listitem').allInnerTexts()).toEqual([
      expect.stringMatching(/^Ada <b>Early<\/b>\s+Quill · Since .*7946 0101$/s),
      expect.stringMatching(/^Bo Late/),
      expect.stringMatching(/^Fuji\s+Brightwell Freight · Board · People: 9/),
    ]);
    expect(await page.getByRole('link', { name: /7946/ }).getAttribute('href')).toBe('tel:+442079460101');
    await expectAccessible(page);
    await shoot(page, 'roll-call-phone');
    await button(page, 'Clear the ticks').click();
    await page.getByText('Still to account for: 3 of 3').waitFor();
  });
});
