import { describe, expect, test } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import { noBrowser, openPage } from './browser.js';
import { bookingsOf, button, DAY, field, FIND, startChain } from './front-desk.js';

describe.each(bothLogs)('$name', ({ options, skip }) => {
  test.skipIf(skip || noBrowser)(
    'two sites race for a room, and a third sees the winner appear',
    async () => {
      await using system = await startChain({ ...options, sites: 3 });
      const [first, second, third] = system.sites;
      const onlooker = await openPage(third, `/?hotel=tokyo&date=${DAY}`);
      await onlooker.getByText('Fuji').first().waitFor();
      const desks = await Promise.all(
        [first, second].map(async (site) => {
          const page = await openPage(site, FIND);
          await button(page, 'Book Fuji').click();
          await field(page, 'Customer').fill(`Guest at ${site.name}`);
          await field(page, 'Title').fill(`Meeting of ${site.name}`);
          return { page, site: site.name };
        }),
      );

      // Both requests are under way before either reaches its site.
      const both = Promise.all(desks.map(({ page }) => page.waitForRequest('**/api/v1/bookings')));
      for (const { page } of desks)
        await page.route('**/api/v1/bookings', (route) => both.then(() => route.continue()));
      await Promise.all(desks.map(({ page }) => button(page, 'Confirm booking').click()));

      await expect.poll(() => bookingsOf(system)).toHaveLength(1);
      const [won] = await bookingsOf(system);
      await onlooker.getByText(won!.title!).first().waitFor();
      const loser = desks.find(({ site }) => !won!.title!.endsWith(site))!;
      await loser.page.getByText('An earlier request holds this room').waitFor();
      expect(await field(loser.page, 'Customer').inputValue()).toBe(`Guest at ${loser.site}`);
      await button(loser.page, /^Fuji, 16:00/).waitFor();

      await button(loser.page, /^Hakone, same time/).click();
      await onlooker.getByText(`Meeting of ${loser.site}`).first().waitFor();
      await system.caughtUp();
      expect((await bookingsOf(system)).find(({ roomId }) => roomId === 'hakone')).toMatchObject({
        start: `${DAY}T13:00:00+09:00`,
        customer: { name: `Guest at ${loser.site}` },
      });
    },
    120_000,
  );
});
