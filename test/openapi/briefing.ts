import { at } from '../system/times.js';
import { TABLETS_ROUTES } from '../api/routes/building.js';
import type { Scene } from '../api/routes/scene.js';
import { attemptOf, routeOf, TABLE } from '../api/routes/table.js';

/** As Schemathesis names it. */
const labelOf = (route: string): string => route.replace(/ (?!\/health)/, ' /api/v1');

/** For each of a tablet's routes, the token of one that may use it. */
async function tabletTokens(scene: Scene): Promise<Record<string, string>> {
  const pair = async (terms: object) => {
    const { code } = await scene.post<{ code: string }>('/screens', { hotelId: 'berlin', name: 'Tablet', ...terms });
    return (await scene.post<{ token: string }>('/screens/pair', { code })).token;
  };
  const [door, lobby, kiosk] = [
    await pair({ kind: 'door', roomId: await scene.room() }),
    await pair({ kind: 'lobby' }),
    await pair({ kind: 'kiosk' }),
  ];
  const tokenFor = (route: string) =>
    /sign-|walk-in|hosts/.test(route) ? kiosk : route.includes('floors') ? lobby : door;
  return Object.fromEntries(TABLETS_ROUTES.map((route) => [labelOf(route), tokenFor(route)]));
}

/** All that hooks.py needs to know of the scene. The caller is an admin of the chain. */
export async function briefingOf(scene: Scene): Promise<object> {
  const { cast, the } = scene;
  const caller = cast['chain admin'];
  const tablets = await tabletTokens(scene);
  const attempts: Record<string, object[]> = {};
  for (const row of TABLE) {
    const { id, photoId, secret, body, ...rest } = await attemptOf(row, scene, caller);
    const content = Buffer.isBuffer(body) ? { picture: body.toString('base64') } : { body };
    (attempts[labelOf(routeOf(row))] ??= []).push({
      path: { id, photoId, secret },
      token: tablets[labelOf(routeOf(row))],
      ...content,
      ...rest,
    });
  }
  const rooms = ['alder', 'birch', 'cedar', 'elm', 'fuji', await scene.room({ sections: ['alder', 'birch'] })];
  const bookings = [the.open, the.hidden, the.series, `${the.series}-2`, the.event, `${the.event}-1`];
  const users = [cast.desk.id, await scene.user({ role: 'member', hotelId: 'berlin' })];
  const each = (names: string[], ids: string[]) => Object.fromEntries(names.map((name) => [name, ids]));
  return {
    token: caller.token,
    userId: caller.id,
    tokens: {
      ...tablets,
      // These end the session that they come with.
      [labelOf('DELETE /sessions/current')]: cast.auditor.token,
      [labelOf('PUT /sessions/current/password')]: cast.member.token,
    },
    attempts,
    today: at(0, 0).slice(0, 10),
    webhookUrl: scene.aWebhook.webhookUrl,
    ids: {
      hotelId: ['berlin', 'berlin', 'berlin', 'tokyo'],
      typeId: ['meeting'],
      seriesId: [the.series],
      eventId: [the.event],
      customers: the.customers,
      ids: [the.delivery],
      ...each(['roomId', 'roomIds', 'toRoomId', 'sections'], rooms),
      ...each(['bookingId', 'bookingIds', 'with'], bookings),
      ...each(['userId', 'bookedFor', 'bookedBy', 'namedBookers'], users),
    },
    texts: {
      timeZone: ['Europe/Berlin', 'Pacific/Kiritimati', 'Australia/Lord_Howe'],
      rrule: ['FREQ=DAILY;COUNT=3', 'FREQ=MONTHLY;BYDAY=-1FR', 'FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=29'],
      email: ['', 'ada@guest.example'],
      filter: ['{}', '{"roomId":"elm"}', '{"title":{"prefix":"a"},"minutes":{"gt":5}}'],
      cursor: ['1', '1-1', 'alder'],
    },
  };
}
