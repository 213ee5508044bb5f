import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { book, freshDay, useHotelChain } from '../api/hotel-chain.js';
import { LOOPBACK, WebhookReceiver } from '../system/webhook-receiver.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button } from './front-desk.js';

const rows = (page: Page) => page.getByRole('list', { name: 'Deliveries' }).getByRole('listitem');
const show = (page: Page, status: string) => page.getByRole('radiogroup').getByText(status).click();

describe.skipIf(noBrowser)('the page of deliveries', () => {
  let backOff = [1];
  const chain = useHotelChain({ sites: 1, settings: () => ({ backOff, webhooks: LOOPBACK }) });

  async function hookedRoom(webhookUrl: string) {
    const [user, roomId] = [await chain.user('manager'), await chain.room()];
    const terms = { name: 'Door signs', topic: { kind: 'room', id: roomId }, channels: ['webhook'], webhookUrl };
    const { body } = await user.agent.post('/subscriptions').send(terms).expect(201);
    return { user, roomId, path: `/deliveries?subscriptionId=${body.id}` };
  }

  test('explains failed webhooks, which their owner or an admin sends again', async () => {
    await using receiver = await WebhookReceiver.start();
    receiver.answer('/signs', 500);
    const { user, roomId, path } = await hookedRoom(receiver.url('/signs'));
    for (let count = 0; count < 3; count++) await book(chain.admin, { roomId, ...freshDay()('10:00', '11:00') });
    const page = await openPage(chain.system.sites[0], path, { user });
    await rows(page)
      .filter({ hasText: /Your webhook · Door signs.*HTTP 500.*receiver's end.*attempt/ })
      .nth(2)
      .waitFor();
    await expectAccessible(page);
    await shoot(page, 'deliveries');
    const refused = receiver.hooks.length;

    receiver.answer('/signs', 204);
    await button(page, 'Send again').first().click();
    await receiver.received('/signs', refused + 1);
    const admin = await openPage(chain.system.sites[0], '/deliveries', { viewport: 'phone', colourScheme: 'dark' });
    await rows(admin)
      .filter({ hasText: `Webhook of ${user.name}` })
      .first()
      .waitFor();
    await expectAccessible(admin);
    await shoot(admin, 'deliveries-phone');
    await button(admin, 'Send all 2 again').click();
    await admin.getByText('Nothing has failed').waitFor();

    const ids = (await receiver.received('/signs', refused + 3)).map(({ id }) => id);
    expect(new Set(ids.slice(refused))).toEqual(new Set(ids.slice(0, refused)));
    await show(page, 'Delivered');
    await rows(page).nth(2).waitFor();
  });

  test('says when one that waits is tried next, and tries it now on request', async () => {
    backOff = [60 * 60 * 1000];
    await chain.system.stop();
    await chain.system.start();
    await using receiver = await WebhookReceiver.start();
    receiver.answer('/busy', 503);
    const { user, roomId, path } = await hookedRoom(receiver.url('/busy'));
    await book(chain.admin, { roomId, ...freshDay()('10:00', '11:00') });

    const page = await openPage(chain.system.sites[0], `${path}&status=pending`, { user });
    await rows(page)
      .filter({ hasText: /HTTP 503.*1 attempt, on .*The next is on / })
      .waitFor();
    await shoot(page, 'deliveries-waiting');

    receiver.answer('/busy', 204);
    await button(page, 'Try now').click();
    await page.getByText('Nothing is waiting').waitFor();
    expect(receiver.at('/busy')).toHaveLength(2);
  });
});
