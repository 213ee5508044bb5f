import {
  ANY_AUDITOR,
  ANY_ROLE,
  AUDITORS,
  BOOKERS,
  EVERYONE,
  MANAGERS,
  NONE,
  SIGNED_IN,
  STAFF,
  VIEWERS,
  type Who,
} from './cast.js';
import type { Scene } from './scene.js';
import { IN_BERLIN, SECRET } from './stage.js';
import type { Row } from './table.js';

const berlin = { hotelId: 'berlin' };
const visitor = { name: `Bo ${SECRET}` };
const aFloor = { ...berlin, name: IN_BERLIN, level: 0 };
const aFault = { roomId: 'elm', description: `${IN_BERLIN} flickers` };
const aScreen = { ...berlin, kind: 'lobby', name: IN_BERLIN };
const hiddenFromMembers = (who: Who): number => (who === 'member' ? 404 : 403);
const aDay = (s: Scene) => ({ ...berlin, date: s.day.from });
const aPeriod = (s: Scene) => ({ from: s.day.from, to: s.day.to });

const floor = async (s: Scene) => ({ id: (await s.post('/floors', aFloor)).id });
const fault = async (s: Scene) => ({ id: (await s.post('/faults', aFault)).id });
const present = async (s: Scene) => ({ id: (await s.post('/visits/walk-in', { ...berlin, visitor })).id });

async function expected(s: Scene, period = s.hour()) {
  const { items } = await s.post<{ items: { id: string }[] }>('/visits', { ...berlin, ...period, visitors: [visitor] });
  return { id: items[0]!.id };
}

async function after<Made>(making: Promise<Made>, step: (made: Made) => PromiseLike<unknown>): Promise<Made> {
  await step(await making);
  return making;
}

const pictured =
  (s: Scene, path: string) =>
  async ({ id }: { id: string }) =>
    s.system.admin
      .put(path.replace('ID', id))
      .type('png')
      .send(await s.picture())
      .expect(200);

// prettier-ignore
export const BUILDING_READS: Row[] = [
  ['GET /visits',                BOOKERS,  200, async (s) => (await expected(s, s.day.morning), { query: aDay(s) })],
  ['GET /visits/{id}',           STAFF,    200, (s) => expected(s), hiddenFromMembers],
  ['GET /roll-call',             STAFF,    200, async (s) => (await present(s), { query: berlin })],
  ['GET /day-sheet',             STAFF,    200, (s) => ({ query: aDay(s) })],
];

export const TABLETS_ROUTES =
  `GET /screen, GET /screen/stream, GET /screen/floors/{id}/plan, GET /screen/hosts, POST /screen/bookings,
  POST /screen/bookings/{id}/check-in, POST /screen/bookings/{id}/extend, POST /screen/bookings/{id}/end, POST /screen/sign-in,
  POST /screen/sign-out, POST /screen/walk-in`.split(/,\s+/);

// prettier-ignore
export const BUILDING: Row[] = [
  ['GET /floors',                VIEWERS,  200, { query: berlin }],
  ['POST /floors',               MANAGERS, 201, { body: aFloor }],
  ['GET /floors/{id}',           VIEWERS,  200, floor],
  ['PATCH /floors/{id}',         MANAGERS, 200, async (s) => ({ ...await floor(s), body: { level: 1 } })],
  ['DELETE /floors/{id}',        MANAGERS, 200, floor],
  ['PUT /floors/{id}/plan',      MANAGERS, 200, async (s) => ({ ...await floor(s), body: await s.picture() })],
  ['GET /floors/{id}/plan',      VIEWERS,  200, (s) => after(floor(s), pictured(s, '/floors/ID/plan'))],
  ['GET /floors/{id}/spaces',    VIEWERS,  200, async (s) => ({ ...await floor(s), query: s.day.morning })],

  ['GET /desks',                 VIEWERS,  200, (s) => ({ query: aDay(s) })],
  ['GET /sessions/current/desk', SIGNED_IN, 200],
  ['PUT /sessions/current/desk', SIGNED_IN, 200, { body: { shares: false } }],

  ['GET /screens',               MANAGERS, 200, { query: berlin }],
  ['POST /screens',              MANAGERS, 201, { body: aScreen }],
  ['DELETE /screens/{id}',       MANAGERS, 200, async (s) => ({ id: (await s.post('/screens', aScreen)).id })],
  ['POST /screens/pair',         EVERYONE, 200, async (s) => ({ body: { code: (await s.post<{ code: string }>('/screens', aScreen)).code } })],
  ...TABLETS_ROUTES.map((route): Row => [route, NONE, 200, { id: 'any' }, 401]),

  ['POST /visits',               BOOKERS,  201, (s) => ({ body: { ...berlin, ...s.hour(), visitors: [{ name: 'Cy' }] } })],
  ['POST /visits, to another\'s meeting', STAFF, 201, async (s) => ({ body: { bookingId: await s.booking(), visitors: [visitor] } })],
  ['POST /visits, for another host', STAFF, 201, (s) => ({ body: { ...berlin, ...s.hour(), hostId: s.cast.desk.id, visitors: [visitor] } })],
  ['POST /visits/preview',       ANY_ROLE.filter((who) => !who.includes('auditor')), 200, { body: { text: 'Cy' } }],
  ['POST /visits/walk-in',       STAFF,    201, { body: { ...berlin, visitor } }],
  ['PATCH /visits/{id}',         STAFF,    200, async (s) => ({ ...await expected(s), body: { visitor } }), hiddenFromMembers],
  ['DELETE /visits/{id}',        STAFF,    200, (s) => expected(s), hiddenFromMembers],
  ['POST /visits/{id}/sign-in',  STAFF,    200, (s) => expected(s)],
  ['POST /visits/{id}/sign-out', STAFF,    200, present],

  ['POST /faults',               BOOKERS,  201, { body: aFault }],
  ['GET /faults',                ANY_ROLE, 200],
  ['GET /faults, of a room',     VIEWERS,  200, { query: { roomId: 'elm' } }],
  ['GET /faults/{id}',           VIEWERS,  200, fault],
  ['PATCH /faults/{id}',         STAFF,    200, async (s) => ({ ...await fault(s), body: { severe: false } })],
  ['POST /faults/{id}/assign',   STAFF,    200, async (s) => ({ ...await fault(s), body: { to: null } })],
  ['POST /faults/{id}/fix',      STAFF,    200, fault],
  ['POST /faults/{id}/reopen',   STAFF,    200, (s) => after(fault(s), ({ id }) => s.post(`/faults/${id}/fix`))],
  ['PUT /faults/{id}/photo',     STAFF,    200, async (s) => ({ ...await fault(s), body: await s.picture() })],
  ['GET /faults/{id}/photo',     STAFF,    200, (s) => after(fault(s), pictured(s, '/faults/ID/photo'))],
  ['DELETE /faults/{id}/photo',  STAFF,    200, fault],
  ['PUT /faults/{id}/closure',   MANAGERS, 200, async (s) => ({ id: (await s.post('/faults', { ...aFault, roomId: await s.room() })).id, body: { until: s.day.from } })],
  ['DELETE /faults/{id}/closure', MANAGERS, 200, fault],

  ['POST /day-sheet/printings',  STAFF,    201, (s) => ({ body: { ...aDay(s), position: s.the.position } })],
  ['GET /analytics',             ANY_AUDITOR, 200, (s) => ({ query: aPeriod(s) })],
  ['GET /analytics/utilisation', AUDITORS, 200, (s) => ({ query: { ...berlin, ...aPeriod(s) } })],
  ['GET /exports/analytics',     AUDITORS, 200, (s) => ({ query: { ...berlin, ...aPeriod(s) } })],
];
