import { describe, expect, test } from 'vitest';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { FIND, startChain } from './front-desk.js';

describe.skipIf(noBrowser)("a room's address", () => {
  test('is shown with the room, in the search and on its timeline', async () => {
    await using system = await startChain({ settings: () => ({ roomAddress: 'rooms+{room}@hotel.example' }) });

    const phone = await openPage(system.sites[0], FIND, { viewport: 'phone', colourScheme: 'dark' });
    await phone.getByText('rooms+nikko@hotel.example').scrollIntoViewIfNeeded();
    await shoot(phone, 'room-address-phone');

    const desk = await openPage(system.sites[0], '/?hotel=tokyo&room=fuji');
    expect(await desk.getByText('To book it from your own calendar').textContent()).toContain(
      'rooms+fuji@hotel.example',
    );
    await expectAccessible(desk);
    await shoot(desk, 'room-address-desk');
  });
});
