import { rm } from 'node:fs/promises';
import { describe, expect, test, vi } from 'vitest';
import { kafka } from '../../system/deployments.js';
import { noDovecot } from '../../system/dovecot.js';
import { invitation, type Mail } from './calendars.js';
import { PostRoom, slot, time } from './post-room.js';

describe.skipIf(noDovecot)('the mailbox, when things fail', () => {
  const hotel = new PostRoom(['alder'], { settings: () => ({ silence: 500 }) });
  const rooms = ['alder'];

  test('answers after a crash and a rebuild what it had booked before, and books nothing twice', async () => {
    const [{ id, from }, other] = [await hotel.organiser(), await hotel.organiser()];
    const { service } = hotel.system.sites[0];
    const mail: Mail = { product: 'google', from, uid: 'crash' };
    const series = invitation(mail, { ...slot(7, 9), rooms, rrule: 'FREQ=DAILY;COUNT=2' });
    hotel.smtp.refuse(from, 451);

    await hotel.dovecot.deliver(series, invitation({ ...mail, from: other.from }, { ...slot(7, 12), rooms }));
    await hotel.smtp.received(other.from);
    await service.kill();
    await rm(service.dataFolder, { recursive: true });
    hotel.smtp.accept(from);
    await hotel.system.start();
    await hotel.dovecot.settle();

    expect(hotel.smtp.to(from).map(({ subject }) => subject)).toEqual(['Accepted: Planning']);
    expect(await hotel.diaryOf(id)).toEqual([7, 8].map((days) => `alder ${time(days, 9)} Planning`));
  });

  test('lets mail wait while the site is cut off, and connects again by itself', async () => {
    const { id, from } = await hotel.organiser();
    const [site] = hotel.system.sites;
    await site.cutOff();

    await hotel.dovecot.deliver(invitation({ product: 'apple', from, uid: 'cut' }, { ...slot(9, 9), rooms }));
    hotel.dovecot.kick();
    expect(hotel.dovecot.mails).toEqual({ waiting: 1, flagged: 0 });
    await site.reconnect();

    await hotel.smtp.received(from);
    expect(await hotel.diaryOf(id)).toEqual([`alder ${time(9, 9)} Planning`]);
  });

  test('takes up a mail whose command was decided unheard', async () => {
    const { id, from } = await hotel.organiser();
    const [site] = hotel.system.sites;
    const { log } = hotel.system;
    const append = log.append.bind(log);
    const cut = vi.spyOn(log, 'append').mockImplementation((...args) => {
      if (JSON.stringify(args).includes('BookRoom')) site.cable?.cut();
      return append(...args);
    });

    await hotel.dovecot.deliver(invitation({ product: 'outlook', from, uid: 'unheard' }, { ...slot(10, 9), rooms }));
    const isBooked = async (): Promise<boolean> =>
      (await hotel.system.decisions()).some(({ command }) => command?.actor === id);
    await vi.waitUntil(isBooked, { timeout: 30_000 });
    await site.service.kill();
    cut.mockRestore();
    site.cable?.mend();
    await hotel.system.start();
    await hotel.dovecot.settle();

    expect(hotel.smtp.to(from).map(({ subject }) => subject)).toEqual(['Accepted: Planning']);
    expect(await hotel.bookingsOf(id)).toMatchObject([{ version: 1 }]);
  });
});

describe.skipIf(noDovecot || kafka.skip)('two sites on one mailbox, on Kafka', () => {
  const hotel = new PostRoom(['alder', 'birch'], { ...kafka.options, sites: 2 });

  test('ask for each date once, where no clash would stop a second request', async () => {
    const { id, from } = await hotel.organiser();
    await hotel.system.admin
      .patch('/hotels/berlin')
      .send({ policy: { approval: true } })
      .expect(200);
    const mail: Mail = { product: 'outlook', from, uid: 'twice' };
    const daily = { ...slot(7, 9), rooms: ['alder'], rrule: 'FREQ=DAILY;COUNT=3' };

    const replies = await hotel.post(
      from,
      invitation(mail, daily),
      invitation(mail, { ...slot(8, 14), rooms: ['birch'], date: time(8, 9), sequence: 1 }),
      invitation({ ...mail, method: 'CANCEL' }, { ...slot(9, 9), rooms: ['alder'], date: time(9, 9), sequence: 2 }),
    );

    const requests = await hotel.bookingsOf(id, 'requested');
    expect(requests.map(({ roomId, start }) => `${roomId} ${start.slice(0, 16)}`)).toEqual([
      `alder ${time(7, 9)}`,
      `birch ${time(8, 14)}`,
    ]);
    expect(replies.map(({ room, answer }) => `${room} ${answer}`)).toEqual(
      expect.arrayContaining(['alder TENTATIVE', 'birch TENTATIVE']),
    );
  });
});
