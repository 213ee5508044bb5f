import type { AddedUserView, UserView } from '@roomlog/contracts';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { brokers } from '../kafka/shared-broker.js';
import { MailServer, type ReceivedMail } from '../system/mail-server.js';
import type { SiteHandle } from '../system/site-handle.js';
import { ADMIN_PASSWORD, startSystem, type System } from '../system/start-system.js';

const PASSWORD = 'chosen by myself';

const tokenIn = (text = ''): string => /\/password#(\S+)/.exec(text)![1]!;
const use = (site: SiteHandle, token: string, password = PASSWORD) =>
  site.anonymous.post('/password-links/use').send({ token, password });
const aUser = (username: string) => ({
  username,
  name: `<${username}>`,
  email: `${username}@hotel.example`,
  roles: [{ role: 'desk' }],
});

let post: MailServer;
let system: System;
let askers = 0;

beforeAll(async () => {
  post = await MailServer.start();
  const settings = (site: string) => (site === 'site-1' ? { mail: post.settings } : {});
  system = await startSystem({ sites: 2, partitions: 2, trustProxy: '127.0.0.1', settings });
});
afterAll(async () => {
  await system[Symbol.asyncDispose]();
  await post[Symbol.asyncDispose]();
});

async function add(username: string, more: object = {}): Promise<Required<AddedUserView>> {
  return (
    await system.admin
      .post('/users')
      .send({ ...aUser(username), ...more })
      .expect(201)
  ).body;
}

const forget = (username: string, asker = `192.0.2.${++askers}`) =>
  system.sites[0].anonymous.post('/password-resets').set('X-Forwarded-For', asker).send({ username });

const mailsTo = (username: string, count = 1): Promise<ReceivedMail[]> =>
  post.received(`${username}@hotel.example`, count);

describe('an invitation', () => {
  test('is mailed once, and its link sets a password once, at any site', async () => {
    const [first, second] = system.sites;
    const invite = () => system.admin.post('/users').set('Idempotency-Key', 'ann').send(aUser('ann')).expect(201);
    const { body: added } = await invite();
    await invite();
    const [mail, ...more] = await mailsTo('ann');
    const token = tokenIn(mail!.text);

    expect(added).toMatchObject({
      invited: true,
      invitation: { mail: 'sent', link: `${post.settings.publicUrl}/password#${token}` },
    });
    expect([mail!.subject, more]).toEqual(['You are invited to Roomlog', []]);
    expect(mail!.html).toContain('Dear &lt;ann&gt;');
    expect(await first.list<UserView>('/users')).toContainEqual(
      expect.objectContaining({ id: added.id, invited: true }),
    );
    await first.anonymous.post('/sessions').send({ username: 'ann', password: '' }).expect(401);
    await second.anonymous
      .post('/password-links/preview')
      .send({ token })
      .expect(200, { username: 'ann', name: '<ann>', invited: true });
    await use(second, token, 'short').expect(400);

    const { body: session } = await use(second, token).expect(201);

    expect((await first.as(session.token).get('/sessions/current').expect(200)).body).not.toHaveProperty('invited');
    await first.signIn('ann', PASSWORD);
    expect((await use(first, token).expect(410)).body.code).toBe('link-spent');
    expect((await invite()).body).not.toHaveProperty('invitation');
    expect((await system.admin.post(`/users/${added.id}/invitation`).expect(409)).body.code).toBe('not-invited');
  });

  test('to a mistyped address says so, dies when that is mended, and can be sent again', async () => {
    post.refuse('bbo@hotel.example');
    const { id, invitation } = await add('bob', { email: 'bbo@hotel.example' });
    expect(invitation.mail).toBe('failed');

    await system.admin.patch(`/users/${id}`).send({ email: 'bob@hotel.example' }).expect(200);
    await system.admin.post(`/users/${id}/invitation`).expect(200);

    await use(system.sites[0], tokenIn(invitation.link)).expect(410);
    await use(system.sites[0], tokenIn((await mailsTo('bob'))[0]!.text)).expect(201);
  });

  test('can be copied at a site without a mail server', async () => {
    const [, site] = system.sites;

    const { invitation } = (await site.admin.post('/users').send(aUser('cat')).expect(201)).body;

    expect(invitation).toMatchObject({ mail: 'no-server', link: expect.stringMatching(/^\/password#/) });
    await use(site, tokenIn(invitation.link)).expect(201);
  });

  test('needs an address', async () => {
    const { body } = await system.admin
      .post('/users')
      .send({ ...aUser('dan'), email: '' })
      .expect(400);

    expect(body.detail).toBe('password: is needed, or else an email to invite them at');
  });
});

describe('a forgotten password', () => {
  test('is reset by username or by address. Of two links one wins, and it ends all sessions', async () => {
    const [first, second] = system.sites;
    await add('eve', { password: 'the old password' });
    const session = await first.signIn('eve', 'the old password');
    await forget('Eve').set('Host', 'elsewhere.example').set('X-Forwarded-Host', 'elsewhere.example').expect(200);
    await forget(' EVE@hotel.example').expect(200);
    const mails = await mailsTo('eve', 2);
    for (const { text } of mails) expect(text).toContain(`\n${post.settings.publicUrl}/password#`);

    const uses = await Promise.all(
      [first, second].map((site, n) => use(site, tokenIn(mails[n]!.text), `password ${n}`)),
    );

    expect(uses.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([201, 410]);
    await first.signIn('eve', `password ${uses.findIndex(({ status }) => status === 201)}`);
    await first.as(session).get('/sessions/current').expect(401);
  });

  test('gets one answer whoever is named, and three mails an hour at most', async () => {
    await Promise.all(['fay', 'gil'].map((name) => add(name, { password: PASSWORD })));

    for (const name of ['nobody', 'admin', 'fay', 'fay', 'fay', 'fay', 'fay'])
      await forget(name).expect(200, { status: 'asked' });

    await mailsTo('fay', 3);
    await forget('gil').expect(200);
    await mailsTo('gil');
    expect(post.to('fay@hotel.example')).toHaveLength(3);
  });

  test('goes to an address that was entered from the account only once an admin has confirmed it', async () => {
    const [site] = system.sites;
    const { id } = await add('hal', { password: PASSWORD });
    await add('ida', { password: PASSWORD });
    const hal = site.as(await site.signIn('hal', PASSWORD));
    const enter = async (email: string) => (await hal.patch('/sessions/current/mail').send({ email }).expect(200)).body;
    const email = 'other@hotel.example';

    expect(await enter('Hal@hotel.example')).not.toHaveProperty('emailUnconfirmed');
    expect(await enter(email)).toMatchObject({ email, emailUnconfirmed: true });
    const renamed = await system.admin.patch(`/users/${id}`).send({ name: 'Hal' }).expect(200);
    expect(renamed.body).toMatchObject({ emailUnconfirmed: true });
    for (const name of ['hal', email, 'ida']) await forget(name).expect(200);
    await mailsTo('ida');
    expect([...post.to(email), ...post.to('hal@hotel.example')]).toEqual([]);

    const confirmed = await system.admin.patch(`/users/${id}`).send({ email }).expect(200);
    await forget('hal').expect(200);

    expect(confirmed.body).not.toHaveProperty('emailUnconfirmed');
    await use(site, tokenIn((await mailsTo('other'))[0]!.text)).expect(201);
    expect(post.to(email)).toHaveLength(1);
  });

  test('can be asked about thirty times an hour from one place', async () => {
    for (let n = 0; n < 30; n++) await forget(`nobody-${n}`, '198.51.100.1').expect(200);

    expect((await forget('nobody', '198.51.100.1').expect(429)).get('retry-after')).toMatch(/^\d+$/);
    await forget('nobody').expect(200);
  });

  test('cannot be reset at a site without a mail server, which says so', async () => {
    const [first, second] = system.sites;

    await first.anonymous.get('/password-resets').expect(200, { available: true });
    await second.anonymous.get('/password-resets').expect(200, { available: false });
    const { body } = await second.anonymous.post('/password-resets').send({ username: 'admin' }).expect(409);
    expect(body.code).toBe('no-mail-server');
  });
});

describe('roomlog reset-password', () => {
  test('lets a locked-out admin in, beside a running Roomlog', async () => {
    const [site] = system.sites;
    const signIn = (password: string) => site.anonymous.post('/sessions').send({ username: 'admin', password });
    for (let n = 0; n < 8; n++) await signIn('a guess').expect(401);
    await signIn(ADMIN_PASSWORD).expect(429);

    const { stdout } = await system.roomlog('reset-password', '--public-url', site.url);

    expect(stdout).toContain(`${site.url}/password#`);
    const [, url = '', body] = /curl (\S+) .*-d '(.*)'/s.exec(stdout) ?? [];
    const answer = await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
    expect(answer.status).toBe(201);
    await signIn('NEW PASSWORD').expect(201);
  });

  test('says when there is no such user', async () => {
    const { code, stderr } = await system.roomlog('reset-password', '--username', 'nobody');

    expect([code, stderr]).toEqual([1, expect.stringContaining('is called "nobody"')]);
  });

  test.skipIf(!brokers)('reads Kafka while Roomlog is stopped', async () => {
    await using chain = await startSystem({ log: 'kafka', partitions: 2 });
    await chain.stop();

    const { stdout } = await chain.roomlog('reset-password');

    await chain.start();
    expect((await use(chain.sites[0], tokenIn(stdout)).expect(201)).body.user.username).toBe('admin');
    await use(chain.sites[0], tokenIn(stdout)).expect(410);
    await chain.sites[0].signIn('admin', PASSWORD);
  });
});
