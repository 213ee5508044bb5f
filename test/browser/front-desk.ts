import type { Page } from 'playwright-core';
import { startSystem, type System, type SystemOptions } from '../system/start-system.js';
import { at } from '../system/times.js';

export const findOn = (day: string) => `/find?hotel=tokyo&start=${day}T13:00&end=${day}T16:00`;
export const dayIn = (days: number) => at(days, 0).slice(0, 10);

export const DAY = dayIn(7);
export const FIND = findOn(DAY);

/** Two hotels in two zones, neither of them the browser's. */
export async function startChain(options?: SystemOptions): Promise<System> {
  const system = await startSystem(options);
  const rooms = [
    { id: 'fuji', name: 'Fuji', capacity: 12, amenities: ['Projector', 'Whiteboard'] },
    { id: 'hakone', name: 'Hakone', capacity: 14, amenities: ['Whiteboard'] },
    { id: 'nikko', name: 'Nikko', capacity: 4, typeId: 'huddle' },
  ];
  await system.addHotel('tokyo', rooms, 'Asia/Tokyo');
  await system.addHotel('nairobi', [{ id: 'acacia', name: 'Acacia', capacity: 40 }], 'Africa/Nairobi');
  return system;
}

export const bookingsOf = (system: System) => system.sites[0].list('/bookings');
export const roomsOn = (page: Page) => page.getByRole('listitem').getByRole('heading').allTextContents();
export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const field = (page: Page, label: string) => page.getByRole('dialog').getByLabel(label, { exact: true });

/** From the search's results, and until the form knows its room. */
export async function openForm(page: Page, room: string): Promise<void> {
  await button(page, `Book ${room}`).click();
  await button(page, 'Note').waitFor();
}
