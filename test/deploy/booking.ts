import { expect, onTestFinished } from 'vitest';
import { BUSY_ROOMS, openHotel, period } from '../chaos/clients/hotel.js';
import { Sites } from '../chaos/clients/sites.js';

export const PASSWORD = 'chosen-by-the-test';

/** Books a room at the first site, and finds the booking at every one. */
export async function expectToBook(sites: Sites): Promise<void> {
  onTestFinished(() => sites.close());
  await openHotel(sites, PASSWORD);
  const body = { roomId: BUSY_ROOMS[0], ...period(0, 4), title: 'Opening' };
  const { reply, position } = await sites.insist(sites.names[0] ?? '', {
    method: 'POST',
    path: '/bookings',
    body,
    key: 'opening',
  });
  for (const site of sites.names) {
    const read = await sites.insist(site, { method: 'GET', path: `/bookings/${reply.booking?.id}`, position });
    expect(read.reply.booking).toMatchObject({ title: 'Opening', status: 'confirmed' });
  }
}

export const siteAt = (url: string): Sites => new Sites(new Map([['site', url]]));
