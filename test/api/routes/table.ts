import { ADMIN_PASSWORD } from '../../system/start-system.js';
import type { User } from '../hotel-chain.js';
import { BUILDING, BUILDING_READS } from './building.js';
import { ADMINS, ANY_AUDITOR, ANY_ROLE, AUDITORS, BOOKERS, CHAIN_ADMIN, CHAIN_MANAGERS, EVERYONE } from './cast.js';
import { MANAGERS, NONE, SIGNED_IN, STAFF, TOKYO_MANAGERS, VIEWERS, type Who } from './cast.js';
import type { Scene } from './scene.js';
import { SECRET } from './stage.js';

export interface Attempt {
  /** Of the path. */
  id?: string;
  photoId?: string;
  secret?: string;
  query?: Record<string, string | undefined>;
  body?: object;
  headers?: Record<string, string>;
  /** In place of the caller's, for a request that ends its session. */
  token?: string;
}

/**
 * A route, and after a comma which case of it. Then who may, as the docs say, what they are told, and a valid request. Others
 * are told 403 unless the row ends with something else, and 401 if they are not signed in.
 */
export type Row = [
  route: string,
  allowed: Who[],
  status: number,
  attempt?: Attempt | ((scene: Scene, caller?: User) => Attempt | Promise<Attempt>),
  otherwise?: number | ((who: Who) => number),
];

export const routeOf = ([name]: Row): string => name.split(',')[0]!;

export async function attemptOf([, , , attempt = {}]: Row, scene: Scene, caller?: User): Promise<Attempt> {
  return typeof attempt === 'function' ? attempt(scene, caller) : attempt;
}

const berlin = { hotelId: 'berlin' };
const alder = { id: 'alder' };
const asAPage = { 'roomlog-client': 'web', origin: 'https://rooms.example.com', 'sec-fetch-site': 'same-origin' };
const rename = { name: 'Renamed' };
const override = { overrideReason: 'Agreed' };
const clerk = { role: 'desk', ...berlin } as const;
const aKey = { name: 'Door signs', ...clerk, expires: '2999-01-01' };
const notFoundWithARole = (who: Who): number => (who === 'roleless' ? 403 : 404);

/** These show staff something that others must not see. */
// prettier-ignore
export const CONFIDENTIAL_READS: Row[] = [
  ['GET /bookings',                    ANY_ROLE,    200],
  ['GET /bookings, of a hotel',        VIEWERS,     200, { query: berlin }],
  ['GET /bookings, of a room',         VIEWERS,     200, { query: { roomId: 'elm' } }],
  ['GET /bookings, of several rooms',  VIEWERS,     200, { query: { roomIds: 'elm,cedar', status: 'all' } }],
  ['GET /bookings, by a word',         ANY_ROLE,    200, { query: { q: SECRET } }],
  ['GET /bookings, of a series',       ANY_ROLE,    200, (s) => ({ query: { seriesId: s.the.series } })],
  ['GET /bookings, of an event',       ANY_ROLE,    200, (s) => ({ query: { eventId: s.the.event } })],
  ['GET /bookings, by their booker',   ANY_ROLE,    200, (s) => ({ query: { bookedBy: s.cast['chain admin'].id } })],
  ['GET /bookings, as they stood',     VIEWERS,     200, () => ({ query: { ...berlin, asOf: new Date().toISOString() } })],
  ['GET /bookings/changes',            VIEWERS,     200, (s) => ({ query: { ...berlin, from: s.day.from, to: s.day.to } })],
  ['GET /bookings/{id}',               VIEWERS,     200, (s) => ({ id: s.the.open })],
  ['GET /bookings/{id}, private',      VIEWERS,     200, (s) => ({ id: s.the.hidden })],
  ['GET /bookings/{id}, a series',     VIEWERS,     200, (s) => ({ id: s.the.series })],
  ['GET /bookings/{id}, an event',     VIEWERS,     200, (s) => ({ id: s.the.event })],
  ['GET /bookings/{id}/history',       VIEWERS,     200, (s) => ({ id: s.the.open })],
  ['GET /bookings/{id}/history, private', VIEWERS,  200, (s) => ({ id: s.the.hidden })],
  ['GET /events/{id}',                 VIEWERS,     200, (s) => ({ id: s.the.event })],
  ['GET /customers',                   ANY_ROLE,    200, { query: { q: 'Ada' } }],
  ['GET /customers, of a hotel',       VIEWERS,     200, { query: { q: 'Ada', ...berlin } }],
  ['GET /approvals',                   MANAGERS,    200, { query: berlin }],
  ['GET /conflicts',                   STAFF,       200, { query: berlin }],
  ['GET /queue',                       SIGNED_IN,   200],
  ['GET /inbox',                       SIGNED_IN,   200],
  ['GET /stream',                      ANY_ROLE,    200, (s) => ({ query: { inbox: 'true' }, headers: { 'Last-Event-ID': s.the.position } })],
  ['GET /stream, of a hotel',          VIEWERS,     200, (s) => ({ query: berlin, headers: { 'Last-Event-ID': s.the.position } })],
  ['GET /requests/{id}',               CHAIN_ADMIN, 201, (s) => ({ id: s.the.request }), 202],
  ['GET /audit',                       ANY_AUDITOR, 200],
  ['GET /audit, of a hotel',           AUDITORS,    200, { query: berlin }],
  ['GET /audit, of a room',            AUDITORS,    200, { query: { roomId: 'elm' } }],
  ['GET /audit/export',                ANY_AUDITOR, 200],
  ['GET /audit/export, of a hotel',    AUDITORS,    200, { query: { ...berlin, format: 'jsonl' } }],
  ['GET /exports/bookings',            ANY_ROLE,    200],
  ['GET /exports/bookings, of a hotel', VIEWERS,    200, { query: { ...berlin, status: 'all', format: 'ics' } }],
  ['GET /exports/bookings/{id}',       VIEWERS,     200, (s) => ({ id: s.the.open })],
  ['GET /exports/bookings/{id}, private', VIEWERS,  200, (s) => ({ id: s.the.hidden, query: { format: 'ics' } })],
  ['GET /exports/bookings/{id}, a series', VIEWERS, 200, (s) => ({ id: s.the.series })],
  ['GET /exports/bookings/{id}, an event', VIEWERS, 200, (s) => ({ id: s.the.event })],
  ['POST /relocations/preview',        MANAGERS,    200, (s) => ({ body: { roomId: 'elm', ...s.day.morning } })],
  ['POST /personal-data/search',       CHAIN_ADMIN, 200, { body: { q: 'Ada' } }],
  ['POST /personal-data/export',       CHAIN_ADMIN, 200, (s) => ({ body: { customers: s.the.customers } })],
  ...BUILDING_READS,
];

// prettier-ignore
export const TABLE: Row[] = [
  ...CONFIDENTIAL_READS,
  ...BUILDING,

  ['GET /health/ready',                EVERYONE,    200],
  ['GET /status',                      CHAIN_ADMIN, 200],
  ['GET /sites',                       EVERYONE,    200],
  ['GET /unsubscribe',                 EVERYONE,    200, (s) => ({ query: { token: s.link() } })],
  ['POST /unsubscribe',                EVERYONE,    200, (s) => ({ query: { token: s.link() } })],
  ['POST /sessions',                   EVERYONE,    201, { body: { username: 'admin', password: ADMIN_PASSWORD } }],
  ['GET /sessions/current',            SIGNED_IN,   200],
  ['DELETE /sessions/current',         SIGNED_IN,   200, async (s, me) => ({ token: me && await s.system.sites[0].signIn(me.username, me.password) })],
  ['PUT /sessions/current/password',   SIGNED_IN,   200, passwordOfATwin],
  ['GET /sessions/current/mail',       SIGNED_IN,   200],
  ['PATCH /sessions/current/mail',     SIGNED_IN,   200, { body: { letters: true } }],

  ['GET /public/hotels/{id}',          EVERYONE,    200, (s) => ({ id: s.inn.id })],
  ['GET /public/hotels/{id}, closed',  EVERYONE,    404, { id: 'berlin' }],
  ['GET /public/hotels/{id}/free-times', EVERYONE,  200, (s) => ({ id: s.inn.id, query: { date: s.day.from } })],
  ['GET /public/rooms/{id}/photos/{photoId}', EVERYONE, 200, (s) => s.inn.photo],
  ['POST /public/requests',            EVERYONE,    200, (s) => ({ body: s.inn.aWish() })],
  ['POST /public/requests/state',      EVERYONE,    200, (s) => ({ body: s.inn.link })],
  ['POST /public/requests/confirm',    EVERYONE,    200, (s) => ({ body: s.inn.link })],
  ['POST /public/requests/cancel',     EVERYONE,    200, (s) => ({ body: s.inn.link })],

  ['GET /hotels',                      ANY_ROLE,    200],
  ['POST /hotels',                     CHAIN_ADMIN, 201, (s) => ({ body: s.aHotel() })],
  ['GET /hotels/{id}',                 VIEWERS,     200, { id: 'berlin' }],
  ['PATCH /hotels/{id}, its policy',   MANAGERS,    200, { id: 'berlin', body: { policy: { offerMinutes: 60 } } }],
  ['PATCH /hotels/{id}, its stock',    MANAGERS,    200, { id: 'berlin', body: { equipment: [{ id: 'lamp', name: 'Lamp', count: 1 }] } }],
  ['PATCH /hotels/{id}, its name',     ADMINS,      200, { id: 'berlin', body: rename }],
  ['PATCH /hotels/{id}, its zone',     ADMINS,      200, { id: 'berlin', body: { timeZone: 'Europe/Berlin' } }],
  ['PATCH /hotels/{id}, its retention', ADMINS,     200, { id: 'berlin', body: { retentionDays: 0 } }],
  ['PATCH /hotels/{id}, its public page', ADMINS,   200, { id: 'berlin', body: { guestBooking: false } }],
  ['POST /hotels/{id}/preview',        MANAGERS,    200, { id: 'berlin', body: {} }],
  ['DELETE /hotels/{id}',              CHAIN_ADMIN, 200, async (s) => ({ id: await s.hotel() })],
  ['DELETE /hotels/{id}, with rooms',  CHAIN_ADMIN, 409, { id: 'berlin' }],
  ['POST /sample',                     CHAIN_ADMIN, 409],

  ['GET /room-types',                  ANY_ROLE,       200],
  ['POST /room-types',                 CHAIN_MANAGERS, 201, (s) => ({ body: s.aType() })],
  ['GET /room-types/{id}',             ANY_ROLE,       200, { id: 'meeting' }],
  ['PATCH /room-types/{id}',           CHAIN_MANAGERS, 200, { id: 'meeting', body: rename }],
  ['DELETE /room-types/{id}',          CHAIN_MANAGERS, 200, async (s) => ({ id: await s.type() })],

  ['GET /rooms',                       ANY_ROLE,    200],
  ['GET /rooms, of a hotel',           VIEWERS,     200, { query: berlin }],
  ['POST /rooms',                      MANAGERS,    201, (s) => ({ body: s.aRoom() })],
  ['GET /rooms/{id}',                  VIEWERS,     200, alder],
  ['PATCH /rooms/{id}',                MANAGERS,    200, async (s) => ({ id: await s.room(), body: rename })],
  ['DELETE /rooms/{id}',               MANAGERS,    200, async (s) => ({ id: await s.room() })],
  ['GET /rooms/{id}/policy',           VIEWERS,     200, alder],
  ['POST /rooms/{id}/preview',         MANAGERS,    200, { id: 'elm', body: { capacity: 1 } }],
  ['POST /rooms/{id}/photos',          MANAGERS,    201, async (s) => ({ id: await s.room(), body: await s.picture() })],
  ['GET /rooms/{id}/photos/{photoId}', VIEWERS,     200, (s) => s.photo()],
  ['DELETE /rooms/{id}/photos/{photoId}', MANAGERS, 200, (s) => s.photo()],
  ['PUT /rooms/{id}/draft',            STAFF,       200, (s) => ({ ...alder, body: s.hour() })],
  ['DELETE /rooms/{id}/draft',         STAFF,       200, alder],

  ['GET /users',                       [...ADMINS, 'Tokyo admin'], 200],
  ['POST /users',                      ADMINS,      201, (s) => ({ body: s.aUser(clerk) })],
  ['POST /users, of the chain',        CHAIN_ADMIN, 201, (s) => ({ body: s.aUser({ role: 'desk' }) })],
  ['POST /users, of two hotels',       CHAIN_ADMIN, 201, (s) => ({ body: s.aUser(clerk, { role: 'desk', hotelId: 'tokyo' }) })],
  ['GET /users/{id}',                  ADMINS,      200, (s) => ({ id: s.cast.desk.id })],
  ['PATCH /users/{id}',                ADMINS,      200, async (s) => ({ id: await s.user(clerk), body: rename })],
  ['PATCH /users/{id}, of the chain',  CHAIN_ADMIN, 200, async (s) => ({ id: await s.user({ role: 'desk' }), body: rename })],
  ['PATCH /users/{id}, to the chain',  CHAIN_ADMIN, 200, async (s) => ({ id: await s.user(clerk), body: { roles: [{ role: 'desk' }] } })],
  ['DELETE /users/{id}',               ADMINS,      200, async (s) => ({ id: await s.user(clerk) })],
  ['POST /users/{id}/invitation',      ADMINS,      200, async (s) => ({ id: (await invitee(s)).id, body: {} })],
  // This site has no provider.
  ['POST /company-sign-in',            EVERYONE,    404, { headers: asAPage }],
  ['POST /company-sign-in/return',     EVERYONE,    404, { headers: asAPage, body: { ticket: 'any', query: '' } }],
  ['GET /password-resets',             EVERYONE,    200],
  ['POST /password-resets',            EVERYONE,    200, { body: { username: 'nobody' } }],
  ['POST /password-links/preview',     EVERYONE,    200, async (s) => ({ body: { token: (await invitee(s)).token } })],
  ['POST /password-links/use',         EVERYONE,    201, async (s) => ({ body: { token: (await invitee(s)).token, password: 'a new password' } })],
  ['GET /api-keys',                    [...ADMINS, 'Tokyo admin'], 200],
  ['POST /api-keys',                   ADMINS,      201, { body: aKey }],
  ['POST /api-keys, of the chain',     CHAIN_ADMIN, 201, { body: { ...aKey, hotelId: undefined } }],
  ['DELETE /api-keys/{id}',            ADMINS,      200, async (s) => ({ id: (await s.system.admin.post('/api-keys').send(aKey)).body.id })],
  ['GET /colleagues',                  STAFF,       200, { query: berlin }],
  ['GET /audit/people',                ANY_AUDITOR, 200],
  ['POST /personal-data/erase',        CHAIN_ADMIN, 200, async (s) => ({ body: { userId: await s.user(clerk) } })],

  ['GET /availability',                ANY_ROLE,    200, (s) => ({ query: s.day.morning })],
  ['GET /availability, at a hotel',    VIEWERS,     200, (s) => ({ query: { ...berlin, ...s.day.morning } })],
  ['GET /exports/free-rooms',          VIEWERS,     200, (s) => ({ query: { ...berlin, ...s.day.morning } })],
  ['GET /exports/rooms',               VIEWERS,     200, { query: berlin }],
  ['GET /exports/users',               [...ADMINS, 'Tokyo admin'], 200],
  ['GET /availability/slot',           VIEWERS,     200, (s) => ({ query: { roomId: 'elm', ...s.day.morning } })],
  ['GET /availability/closed',         VIEWERS,     200, (s) => ({ query: { roomIds: 'elm', from: s.day.from, to: s.day.to } })],
  ['GET /availability/equipment',      VIEWERS,     200, (s) => ({ query: { ...berlin, ...s.day.morning } })],

  ['POST /bookings',                   BOOKERS,     201, (s) => ({ body: s.aBooking() })],
  ['POST /bookings, into a clash',     BOOKERS,     409, (s) => ({ body: s.aBooking({ roomId: 'elm', ...s.day.morning }) })],
  ['POST /bookings, for another',      STAFF,       201, (s) => ({ body: s.aBooking({ bookedFor: s.cast.desk.id }) })],
  ['POST /bookings, paid',             STAFF,       201, (s) => ({ body: s.aBooking({ paid: true }) })],
  ['POST /bookings, important',        STAFF,       201, (s) => ({ body: s.aBooking({ importance: 'top' }) })],
  ['POST /bookings, not to be moved',  STAFF,       201, (s) => ({ body: s.aBooking({ doNotMove: true }) })],
  ['POST /bookings, by override',      MANAGERS,    201, (s) => ({ body: s.aBooking(override) })],
  ['POST /bookings/any',               BOOKERS,     201, (s) => ({ body: { ...berlin, title: 'Review', ...s.hour() } })],
  ['POST /bookings/preview',           BOOKERS,     200, (s) => ({ body: s.aBooking({ roomId: 'elm', ...s.day.morning }) })],
  ['PATCH /bookings/{id}',             STAFF,       200, async (s) => ({ id: await s.booking(), body: { title: 'Mine' } })],
  ['PATCH /bookings/{id}, the member\'s', BOOKERS,  200, async (s) => ({ id: await s.bookingOf(s.cast.member), body: { title: 'Mine' } })],
  ['DELETE /bookings/{id}',            STAFF,       200, async (s) => ({ id: await s.booking() })],
  ['DELETE /bookings/{id}, the member\'s', BOOKERS, 200, async (s) => ({ id: await s.bookingOf(s.cast.member) })],
  ['POST /bookings/{id}/preview',      STAFF,       200, (s) => ({ id: s.the.hidden, body: { title: 'Mine' } })],
  ['POST /bookings/{id}/cancel',       STAFF,       200, async (s) => ({ id: await s.booking() })],
  ['POST /bookings/{id}/cancel, by override', MANAGERS, 200, async (s) => ({ id: await s.booking(), body: override })],
  ['POST /bookings/{id}/restore',      STAFF,       200, async (s) => ({ id: await s.cancelled('booking') })],
  ['POST /bookings/{id}/confirm',      STAFF,       200, async (s) => ({ id: await s.booking(s.held) })],
  ['POST /bookings/{id}/extend',       STAFF,       200, async (s) => ({ id: await s.booking(), body: { minutes: 5 } })],
  ['POST /bookings/{id}/check-in',     STAFF,       200, async (s) => ({ id: await s.running() })],
  ['POST /bookings/{id}/end',          STAFF,       200, async (s) => ({ id: await s.running() })],
  ['POST /bookings/{id}/approve',      MANAGERS,    200, async (s) => ({ id: await s.requested(s.cast.desk) })],
  ['POST /bookings/{id}/decline',      MANAGERS,    200, async (s) => ({ id: await s.requested(s.cast.desk) })],
  ['POST /bookings/{id}/swap',         STAFF,       200, async (s) => ({ id: await s.bookingOf(s.cast.member), body: { with: await s.booking({ roomId: 'birch' }) } })],

  ['POST /events',                     BOOKERS,     201, (s) => ({ body: s.anEvent() })],
  ['POST /events, in two hotels',      CHAIN_MANAGERS, 201, (s) => ({ body: s.anEvent(['fuji', 'alder']) })],
  ['POST /events/preview',             BOOKERS,     200, (s) => ({ body: { parts: [{ roomId: 'elm', ...s.day.morning }] } })],
  ['PATCH /events/{id}',               STAFF,       200, async (s) => ({ id: await s.event(), body: { title: 'Mine' } })],
  ['DELETE /events/{id}',              STAFF,       200, async (s) => ({ id: await s.event() })],
  ['POST /events/{id}/cancel',         STAFF,       200, async (s) => ({ id: await s.event() })],
  ['POST /events/{id}/confirm',        STAFF,       200, async (s) => ({ id: await s.event(s.held) })],
  ['POST /events/{id}/restore',        STAFF,       200, async (s) => ({ id: await s.cancelled('event') })],
  ['POST /relocations',                MANAGERS,    200, async (s) => ({ body: await s.relocation() })],
  ['POST /allocations',                STAFF,       200, (s) => ({ body: { ...berlin, sessions: [{ title: 'Talk', ...s.hour() }] } })],
  ['POST /imports',                    MANAGERS,    200, (s) => ({ query: berlin, body: s.schedule(), headers: { 'content-type': 'text/csv' } })],

  ['POST /queue/{id}/withdraw, too late', STAFF,    409, (s) => ({ id: s.queued[0] }), 404],
  ['DELETE /queue/{id}',               STAFF,       200, (s) => ({ id: s.queued.pop() }), 404],

  ['GET /subscriptions',               SIGNED_IN,   200],
  ['POST /subscriptions',              VIEWERS,     201, { body: { topic: { kind: 'hotel', id: 'berlin' }, channels: [] } }],
  ['POST /subscriptions, a webhook',   [...MANAGERS, ...TOKYO_MANAGERS], 201, (s) => ({ body: s.aWebhook })],
  ['GET /subscriptions/{id}',          ANY_ROLE,    200, async (s, me) => ({ id: await s.subscription(me) }), 404],
  ['PUT /subscriptions/{id}',          ANY_ROLE,    200, async (s, me) => ({ id: await s.subscription(me), body: { channels: [] } })],
  ['POST /subscriptions/{id}/secret',  ANY_ROLE,    200, async (s, me) => ({ id: await s.subscription(me) }), 404],
  ['DELETE /subscriptions/{id}',       ANY_ROLE,    200, async (s, me) => ({ id: await s.subscription(me) }), 404],
  ['GET /subscriptions/{id}, another\'s',         NONE, 200, async (s) => ({ id: await s.subscription() }), 404],
  ['PUT /subscriptions/{id}, another\'s',         NONE, 200, async (s) => ({ id: await s.subscription(), body: {} }), notFoundWithARole],
  ['POST /subscriptions/{id}/secret, another\'s', NONE, 200, async (s) => ({ id: await s.subscription() }), 404],
  ['DELETE /subscriptions/{id}, another\'s',      NONE, 200, async (s) => ({ id: await s.subscription() }), 404],
  ['GET /feeds',                       SIGNED_IN,   200],
  ['GET /feeds, of others',            [...ADMINS, 'Tokyo admin'], 200, { query: { owner: 'others' } }],
  ['POST /feeds',                      VIEWERS,     201, { body: { kind: 'room', subjectId: 'alder' } }],
  ['POST /feeds, of a hotel',          VIEWERS,     201, { body: { kind: 'hotel', subjectId: 'berlin', sight: 'own' } }],
  ['POST /feeds, one\'s own',          ANY_ROLE,    201, { body: { kind: 'person', subjectId: 'me' } }],
  ['POST /feeds, a colleague\'s',      [...STAFF, 'member'], 201, (s) => ({ body: { kind: 'person', subjectId: s.cast.member.id } }), (who) => (/Tokyo (desk|manager|admin)/.test(who) ? 404 : 403)],
  ['DELETE /feeds/{id}',               ADMINS,      200, async (s) => ({ id: (await s.feed('berlin')).id }), 404],
  // Its address is meant to show its hotel to anyone, so this one is not of Berlin.
  ['GET /feeds/{id}/{secret}/calendar.ics', EVERYONE, 200, (s) => s.feed('tokyo')],
  ['GET /inbox/unread',                SIGNED_IN,   200],
  ['POST /inbox/read',                 SIGNED_IN,   200, { body: { through: 0 } }],
  ['GET /deliveries',                  SIGNED_IN,   200, { query: { status: 'delivered' } }],
  ['POST /deliveries/retry',           ADMINS,      200, (s) => ({ body: { ids: [s.the.delivery] } }), 404],
];

async function invitee(scene: Scene): Promise<{ id: string; token: string }> {
  const user = { ...scene.aUser(clerk), password: undefined, email: 'invited@hotel.example' };
  const { body } = await scene.system.admin.post('/users').send(user).expect(201);
  return { id: body.id, token: body.invitation.link.split('#')[1] };
}

/** A new password ends every session of its user. */
async function passwordOfATwin({ system }: Scene, caller?: User): Promise<Attempt> {
  const twin = caller && (await system.addUser(...caller.roles));
  return { token: twin?.token, body: { currentPassword: twin?.password ?? '', newPassword: 'a new password' } };
}
