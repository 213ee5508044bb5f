import { setTimeout as sleep } from 'node:timers/promises';
import { type BookingView, type InboxItem, MAX_SUBSCRIPTIONS, type UnreadView } from '@roomlog/contracts';
import { SiteClient } from '../apps/cli/src/load/site-client.js';
import { mixedInterests, SUBSCRIPTIONS } from './interests.js';
import { MEASURED_YEAR, ROOMS, type Subscribers } from './workload.js';

const USERNAMES = Array.from({ length: SUBSCRIPTIONS / MAX_SUBSCRIPTIONS }, (_, index) => `clerk-${index}`);
const MARKER = 'Marker';
const PATIENCE_MS = 120_000;

/** Clerks, who each make as many subscriptions as one may. `admin` is signed in. */
export function subscribersAt(admin: SiteClient, password: string): Subscribers {
  let markers = 0;

  async function asEachClerk(work: (clerk: SiteClient, index: number) => Promise<unknown>): Promise<void> {
    for (const [index, username] of USERNAMES.entries()) {
      await using clerk = new SiteClient(admin.urls);
      await clerk.signIn({ username, password });
      await work(clerk, index);
    }
  }

  /** Makes a booking that the admin has subscribed to, and waits to hear of it. */
  async function passMarker(): Promise<void> {
    const day = `${MEASURED_YEAR + 1}-01-${String(++markers).padStart(2, '0')}`;
    const period = { start: `${day}T09:00`, end: `${day}T10:00` };
    await admin.call('POST', '/bookings', {
      roomId: ROOMS[0]?.id,
      ...period,
      title: MARKER,
      customer: { name: MARKER },
    });
    const deadline = Date.now() + PATIENCE_MS;
    while (((await admin.call('GET', '/inbox/unread')) as UnreadView).count < markers) {
      if (Date.now() > deadline) throw new Error('the notifications were not posted');
      await sleep(5);
    }
  }

  return {
    async subscribe() {
      const bookingIds: string[] = [];
      for await (const page of admin.pages<BookingView>('/bookings', {})) bookingIds.push(...page.map(({ id }) => id));
      const interests = mixedInterests(bookingIds);
      for (const username of USERNAMES)
        await admin.call('POST', '/users', { username, password, name: username, roles: [{ role: 'desk' }] });
      await admin.call('POST', '/subscriptions', { filter: { title: MARKER } });
      await asEachClerk((clerk, index) => {
        const own = interests.slice(index * MAX_SUBSCRIPTIONS, (index + 1) * MAX_SUBSCRIPTIONS);
        return Promise.all(own.map((interest) => clerk.call('POST', '/subscriptions', interest)));
      });
    },

    async caughtUp() {
      await admin.synchronise();
      // One marker could overtake another partition within the sorter's round. A second is in a later round.
      await passMarker();
      await passMarker();
    },

    async countNotifications() {
      let count = 0;
      await asEachClerk(async (clerk) => {
        for await (const page of clerk.pages<InboxItem>('/inbox', {}))
          count += page.filter(({ notice }) => notice?.start.startsWith(`${MEASURED_YEAR}`)).length;
      });
      return count;
    },
  };
}
