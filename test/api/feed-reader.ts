import type { BookingView, FeedView, NewFeed } from '@roomlog/contracts';
import type { Occurrence } from '../../libs/calendar/src/writing/testing/second-reader.js';
import type { Agent, SiteHandle } from '../system/site-handle.js';

export * from '../../libs/calendar/src/writing/testing/second-reader.js';

export async function makeFeed(agent: Agent, terms: NewFeed): Promise<FeedView & { path: string }> {
  const { body } = await agent.post('/feeds').send(terms).expect(201);
  return { ...body, path: new URL(body.url).pathname };
}

/** As a calendar program reads it, with no token. */
export async function readFeed(site: SiteHandle, { path }: { path: string }): Promise<string> {
  return (await site.root.get(path).expect(200).expect('content-type', 'text/calendar; charset=utf-8')).text;
}

export const unfolded = (text: string): string => text.replaceAll('\r\n ', '');

/** What a calendar should show of some bookings. */
export function asOccurrences(bookings: BookingView[], roomName = (roomId: string) => roomId): Occurrence[] {
  return bookings.map(({ start, end, title, roomId, status }) => ({
    start: Date.parse(start),
    end: Date.parse(end),
    title: title ?? 'Taken',
    location: roomName(roomId),
    status: status === 'confirmed' ? 'CONFIRMED' : 'TENTATIVE',
  }));
}
