import { pairTablet } from '../../../test/api/building/tablet.js';
import { dayIn } from '../../../test/api/hotel-chain.js';
import { NONE } from '../../../test/api/routes/cast.js';
import type { Scene } from '../../../test/api/routes/scene.js';
import type { Row } from '../../../test/api/routes/table.js';
import { between } from '../../../test/system/times.js';

const berlin = { hotelId: 'berlin' };
const year = { from: dayIn(-180).date, to: dayIn(180).date };
const week = { from: dayIn(7).date, to: dayIn(14).date };

/** The test of roles asks about one day, and for short pages. */
// prettier-ignore
export const WIDE_ROWS: Row[] = [
  ['GET /analytics, a year',              NONE, 200, { query: year }],
  ['GET /analytics/utilisation, a year',  NONE, 200, { query: year }],
  ['GET /exports/analytics, a year',      NONE, 200, { query: { ...year, format: 'xlsx' } }],
  ['GET /exports/bookings, as xlsx',      NONE, 200, { query: { format: 'xlsx' } }],
  ['GET /bookings, 1,000 of a week',      NONE, 200, { query: { ...berlin, ...week, limit: '1000' } }],
  ['GET /bookings, by a common word',     NONE, 200, { query: { q: 'meeting' } }],
  ['GET /feeds/{id}/{secret}/calendar.ics, of a hotel', NONE, 200, (s) => s.feed('berlin')],
];

const tablet = async (s: Scene, terms: object) => ({ token: (await pairTablet(s.system, terms)).token });
const kiosk = (s: Scene) => tablet(s, { kind: 'kiosk' });

async function atADoor(s: Scene) {
  const { token, agent } = await pairTablet(s.system, { roomId: await s.room() });
  const { body } = await agent.post('/screen/bookings').send({ minutes: 30 }).expect(201);
  return { token, id: body.door.meetings[0].id };
}

async function withAPass(s: Scene, hasCome: boolean) {
  const visit = { ...berlin, ...between(0, 60), visitors: [{ name: s.fresh() }] };
  const [{ id, pass }] = (await s.system.admin.post('/visits').send(visit).expect(201)).body.items;
  if (hasCome) await s.post(`/visits/${id}/sign-in`);
  return { ...(await kiosk(s)), body: { pass } };
}

async function withAPlan(s: Scene) {
  const { id } = await s.post('/floors', { ...berlin, name: 'Ground', level: 0 });
  await s.system.admin
    .put(`/floors/${id}/plan`)
    .type('png')
    .send(await s.picture());
  return { id, ...(await tablet(s, { kind: 'lobby' })) };
}

/** There, these are only refused, as none of its people is a tablet. */
// prettier-ignore
export const TABLET_ROWS: Row[] = [
  ['GET /screen',                         NONE, 200, (s) => tablet(s, { kind: 'lobby' })],
  ['GET /screen/stream',                  NONE, 200, (s) => tablet(s, { kind: 'lobby' })],
  ['GET /screen/floors/{id}/plan',        NONE, 200, withAPlan],
  ['GET /screen/hosts',                   NONE, 200, async (s) => ({ ...await kiosk(s), query: { q: 'Name' } })],
  ['POST /screen/bookings',               NONE, 201, async (s) => ({ ...await tablet(s, { roomId: await s.room() }), body: { minutes: 30 } })],
  ['POST /screen/bookings/{id}/check-in', NONE, 200, async (s) => {
    const roomId = await s.room();
    return { id: await s.booking({ roomId, ...between(-5, 30) }), ...await tablet(s, { roomId }) };
  }],
  ['POST /screen/bookings/{id}/extend',   NONE, 200, async (s) => ({ ...await atADoor(s), body: { minutes: 15 } })],
  ['POST /screen/bookings/{id}/end',      NONE, 200, atADoor],
  ['POST /screen/sign-in',                NONE, 200, (s) => withAPass(s, false)],
  ['POST /screen/sign-out',               NONE, 200, (s) => withAPass(s, true)],
  ['POST /screen/walk-in',                NONE, 201, async (s) => ({ ...await kiosk(s), body: { visitor: { name: 'Cy' }, hostId: s.cast.desk.id } })],
];
