import { visitView, type VisitView } from '@roomlog/contracts';
import jsQR from 'jsqr';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { counter } from '../../system/each-file.js';
import type { MailServer, ReceivedMail } from '../../system/mail-server.js';
import { tracesIn } from '../../system/raw-bytes.js';
import type { Agent } from '../../system/site-handle.js';
import { between } from '../../system/times.js';
import { book, freshDay, listed, problemOf, take, useStaff, type Chain } from '../hotel-chain.js';
import { inboxOf } from '../watching.js';
import { pairTablet } from './tablet.js';

const nextNumber = counter();
const someone = (name = 'Ada Guest') => ({ name, email: `visitor-${nextNumber()}@guest.example` });
const headingsOf = (mails: ReceivedMail[]) => mails.map(({ subject }) => subject?.split(':')[0]);

async function expectVisitors(agent: Agent, body: object): Promise<VisitView[]> {
  return visitView.array().parse((await agent.post('/visits').send(body).expect(201)).body.items);
}

async function codeIn({ attachments: [picture] }: ReceivedMail): Promise<string | undefined> {
  const { data, info } = await sharp(picture!.content).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return jsQR(new Uint8ClampedArray(data), info.width, info.height)?.data;
}

export function visitors(chain: Chain, smtp: () => MailServer) {
  const users = useStaff(chain);

  test("an invitation's code signs its visitor in and out at a kiosk, and their host is told", async () => {
    const [ada, host] = [someone(), await chain.user('member')];
    const { email } = someone();
    await host.agent.patch('/sessions/current/mail').send({ email }).expect(200);
    const meeting = await book(host.agent, {
      roomId: await chain.room(),
      ...between(0, 60),
      title: 'Pitch <b>',
      note: 'Ours alone',
    });
    const kiosk = await pairTablet(chain.system, { kind: 'kiosk' });
    const [visit] = await expectVisitors(host.agent, { bookingId: meeting.id, visitors: [ada] });

    const [invitation] = await smtp().received(ada.email);
    const pass = await codeIn(invitation!);
    const { body: badge } = await kiosk.agent.post('/screen/sign-in').send({ pass }).expect(200);

    expect(invitation?.text).toMatch(new RegExp(`Pitch <b>[^]*${host.name}`));
    expect(invitation?.html).not.toMatch(/<b>|Ours alone/);
    expect(badge).toMatchObject({ name: ada.name, host: { name: host.name }, pass });
    await expect
      .poll(() => inboxOf(host.agent))
      .toMatchObject([{ kind: 'visit', news: 'arrived', visit: { id: visit!.id } }]);
    await expect
      .poll(() =>
        smtp()
          .to(email)
          .map(({ subject }) => subject),
      )
      .toContain('Your visitor is here: Ada Guest');
    await kiosk.agent.post('/screen/sign-out').send({ pass }).expect(200);
    expect((await (await chain.elsewhere(host)).get(`/visits/${visit!.id}`)).body.status).toBe('left');
  });

  test('a kiosk takes no pass that is altered, cancelled, or for another day or hotel, and lists no hosts', async () => {
    const kiosk = await pairTablet(chain.system, { kind: 'kiosk' });
    const visitFor = async (terms: object) =>
      (
        await expectVisitors(chain.admin, {
          hotelId: 'berlin',
          ...between(0, 60),
          visitors: [{ name: `Bo ${nextNumber()}` }],
          ...terms,
        })
      )[0]!;
    const [good, off] = [await visitFor({}), await visitFor({})];
    await chain.admin.delete(`/visits/${off.id}`).expect(200);
    const passes = [
      `${good.pass}0`,
      off.pass,
      (await visitFor(freshDay()('09:00', '10:00'))).pass,
      (await visitFor({ hotelId: 'tokyo' })).pass,
    ];
    await chain.system.caughtUp();

    const told = await Promise.all(passes.map((pass) => problemOf(kiosk.agent.post('/screen/sign-in').send({ pass }))));

    expect(told).toEqual(['404 visit-not-found', '409 wrong-visit-status', '409 not-today', '404 visit-not-found']);
    for (const q of ['', 'na']) expect(await listed(kiosk.agent, '/screen/hosts', { q })).toEqual([]);
    expect(await listed(kiosk.agent, '/screen/hosts', { q: users.ann.name })).toContain(users.ann.id);
  });

  test('a pass that is read twice at once gives a badge both times', async () => {
    const kiosk = await pairTablet(chain.system, { kind: 'kiosk' });
    const [visit] = await expectVisitors(chain.admin, { hotelId: 'berlin', ...between(0, 60), visitors: [someone()] });
    const scan = async (way: string) => (await kiosk.agent.post(`/screen/${way}`).send({ pass: visit!.pass })).status;

    expect(await scan('sign-out')).toBe(409);
    for (const way of ['sign-in', 'sign-out']) expect(await Promise.all([scan(way), scan(way)])).toEqual([200, 200]);
  });

  test('whoever lists the visitors of a meeting that was booked at a door is their host', async () => {
    const sign = await pairTablet(chain.system, { roomId: await chain.room() });
    const [{ id }] = (await sign.agent.post('/screen/bookings').send({ minutes: 30 }).expect(201)).body.door.meetings;

    const [visit] = await expectVisitors(users.desk.agent, { bookingId: id, visitors: [someone()] });

    expect(visit?.host?.id).toBe(users.desk.id);
  });

  test('visitors follow their meeting, and are told, but not the title of a private one', async () => {
    const [ada, day, later] = [someone(), freshDay(), freshDay()];
    const twin = { ...ada, name: 'Bo Twin' };
    const { id } = await book(users.ann.agent, { ...day('09:00', '10:00'), title: 'Project Heron', private: true });
    await expectVisitors(users.ann.agent, { bookingId: id, visitors: [ada, twin] });
    await smtp().received(ada.email, 2);

    await users.ann.agent.patch(`/bookings/${id}`).send(later('11:00', '12:00')).expect(200);
    await smtp().received(ada.email, 4);
    await take(users.ann.agent, id, 'cancel');

    const mails = await smtp().received(ada.email, 6);
    expect(headingsOf(mails)).toEqual(
      ['Your invitation', 'Your visit has changed', 'Your visit is cancelled'].flatMap((each) => [each, each]),
    );
    expect(mails.map(({ text }) => text).join()).not.toContain('Heron');
    const on = async ({ date }: { date: string }, agent = users.desk.agent) =>
      (await agent.get('/visits').query({ hotelId: 'berlin', date }).expect(200)).body.items;
    expect([await on(day), await on(later), await on(later, users.bob.agent)]).toMatchObject([
      [],
      [{ status: 'cancelled' }, { status: 'cancelled' }],
      [],
    ]);
  });

  test('visitors are reminded, with their code, whether or not they have a meeting', async () => {
    const [ada, bo] = [someone(), someone()];
    // One who is listed after the reminder is due gets none, so a slow machine needs a longer run-up.
    for (let runUp = 1000, due = 0; due <= Date.now(); runUp *= 2) {
      const roomId = await chain.room();
      due = Date.now() + runUp;
      const [start, end] = [24, 25].map((hours) => new Date(due + hours * 3_600_000).toISOString());
      await expectVisitors(chain.admin, { hotelId: 'berlin', start, end, visitors: [ada] });
      await expectVisitors(chain.admin, {
        bookingId: (await book(chain.admin, { roomId, start, end })).id,
        visitors: [bo],
      });
    }

    for (const { email } of [ada, bo])
      await expect.poll(() => headingsOf(smtp().to(email)), { timeout: 30_000 }).toContain('Reminder');
    expect(await codeIn(smtp().to(ada.email).at(-1)!)).toMatch(/^roomlog\./);
  });

  test('a list that is sent again, or longer, invites nobody twice', async () => {
    const { id: bookingId } = await book(users.ann.agent, freshDay()('09:00', '10:00'));
    const text = 'Ada Guest <ada@guest.example>; "Peep, Bo" <bo@guest.example>';
    const { visitors: two } = (await users.ann.agent.post('/visits/preview').send({ text }).expect(200)).body;

    const first = await expectVisitors(users.ann.agent, { bookingId, visitors: [two[0], two[0]] });
    const second = await expectVisitors(users.ann.agent, {
      bookingId,
      visitors: [{ name: 'ada guest', email: 'ADA@guest.example' }, two[1]],
    });

    expect([first.length, second.length, second[0]?.id]).toEqual([1, 2, first[0]?.id]);
    expect(await listed(users.ann.agent, '/visits', { bookingId })).toHaveLength(2);
  });

  test('a visitor is found, exported and erased alone, and no decision names one', async () => {
    const zed = { name: 'Zedekiah Quorn', company: 'Quillworks', phone: '+44 20 7946 0777' };
    const [his, hers] = await expectVisitors(chain.admin, {
      hotelId: 'berlin',
      ...between(0, 60),
      visitors: [zed, { name: 'Stays Here' }],
    });
    const fault = await chain.admin
      .post('/faults')
      .send({ roomId: 'alder', description: 'Zedekiah Quorn broke it' })
      .expect(201);
    const { customers } = (await chain.admin.post('/personal-data/search').send({ q: 'quorn' }).expect(200)).body;
    const subject = { customers: [customers[0].key] };

    const dossier = await chain.admin.post('/personal-data/export').send(subject).expect(200);
    const erased = await chain.admin.post('/personal-data/erase').send(subject).expect(200);

    expect([customers, dossier.body, erased.body]).toMatchObject([
      [{ name: zed.name, visits: 1, bookings: 0 }],
      { visits: [{ id: his!.id, visitor: zed }], faults: [{ faultId: fault.body.id }] },
      { visits: 1 },
    ]);
    const visitorOf = async ({ id }: VisitView) => (await chain.admin.get(`/visits/${id}`).expect(200)).body.visitor;
    expect([await visitorOf(his!), await visitorOf(hers!)]).toEqual([null, { name: 'Stays Here' }]);
    for (const { service } of chain.system.sites)
      await expect.poll(() => tracesIn(service.dataFolder, ['Quorn', 'Quillworks'])).toEqual([]);
    expect(JSON.stringify(await chain.system.decisions())).not.toMatch(/Stays Here|guest\.example/);
  });

  test("a hotel's retention period covers its visitors", async () => {
    await chain.system.addHotel('forgetful', ['f1']);
    const [old, recent] = await expectVisitors(chain.admin, {
      hotelId: 'forgetful',
      ...between(0, 60),
      visitors: [{ name: 'Old' }, { name: 'New' }],
    });
    await chain.admin.patch(`/visits/${old!.id}`).send(between(-5000, -4900)).expect(200);

    await chain.admin.patch('/hotels/forgetful').send({ retentionDays: 2 }).expect(200);

    await expect
      .poll(async () => (await chain.admin.get(`/visits/${old!.id}`)).body.visitor, { timeout: 30_000 })
      .toBeNull();
    expect((await chain.admin.get(`/visits/${recent!.id}`)).body.visitor).toEqual({ name: 'New' });
  });
}
