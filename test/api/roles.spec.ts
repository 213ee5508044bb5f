import { replicaFile } from '@roomlog/site';
import { expect, test } from 'vitest';
import { listed, type User } from './hotel-chain.js';
import { EVERYONE, STAFF, VIEWERS, type Who } from './routes/cast.js';
import { request } from './routes/request.js';
import { useScene } from './routes/scene.js';
import { IN_BERLIN, SECRET } from './routes/stage.js';
import { attemptOf, CONFIDENTIAL_READS, routeOf, TABLE, type Attempt, type Row } from './routes/table.js';

const scene = useScene();
const userOf = (who: Who): User | undefined => (who === 'nobody' ? undefined : scene().cast[who]);

async function send(route: string, attempt: Attempt, caller?: User) {
  const response = await request(scene(), route, attempt, caller);
  const isEndless = response.headers.get('content-type')?.startsWith('text/event-stream');
  return { status: response.status, text: await (isEndless ? readUpToNow(response) : response.text()) };
}

/** What was missed comes first, so it is all there once a new booking has come. */
async function readUpToNow({ body }: Response): Promise<string> {
  const title = scene().fresh();
  for (const roomId of ['alder', 'fuji']) await scene().post('/bookings', scene().aBooking({ roomId, title }));
  let text = '';
  for await (const chunk of body!.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.includes(`"${title}"`)) break;
  }
  return text;
}

function statusFor(who: Who, [, allowed, status, , otherwise = 403]: Row): number {
  if (allowed.includes(who)) return status;
  if (who === 'nobody') return 401;
  return typeof otherwise === 'number' ? otherwise : otherwise(who);
}

test('the table has every route of the OpenAPI document, and no other', async () => {
  const { body } = await scene().system.sites[0].anonymous.get('/openapi.json').expect(200);
  const documented = Object.entries<object>(body.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace('/api/v1', '')}`),
  );

  expect([...new Set(TABLE.map(routeOf))].toSorted()).toEqual(documented.toSorted());
});

test.each(TABLE)('%s', async (...row) => {
  const [name, allowed, , making] = row;
  const isOwn = typeof making === 'function' && making.length > 1;
  const told: Partial<Record<Who, number>> = {};
  const texts = new Map<Who, string>();
  let attempt: Attempt | undefined;

  // Those who are refused go first, on one target. That it then serves one who is allowed shows that they changed nothing.
  for (const who of [...EVERYONE.filter((each) => !allowed.includes(each)), ...allowed]) {
    attempt ??= await attemptOf(row, scene(), userOf(who));
    const { status, text } = await send(routeOf(row), attempt, userOf(who));
    told[who] = status;
    texts.set(who, text);
    if (isOwn || (allowed.includes(who) && !name.startsWith('GET'))) attempt = undefined;
  }

  const shown = (word: string): Who[] => EVERYONE.filter((who) => new RegExp(word, 'i').test(texts.get(who)!));
  expect(told).toEqual(Object.fromEntries(EVERYONE.map((who) => [who, statusFor(who, row)])));
  expect(shown(IN_BERLIN).filter((who) => !VIEWERS.includes(who))).toEqual([]);
  const seeing = CONFIDENTIAL_READS.some(([other]) => other === name) ? allowed : shown(SECRET);
  expect(shown(SECRET)).toEqual(EVERYONE.filter((who) => STAFF.includes(who) && seeing.includes(who)));
});

test("another hotel's staff find only their own hotel in every list", async () => {
  const { cast, day } = scene();
  const { agent } = cast['Tokyo admin'];
  const colleagues = Object.entries(cast).flatMap(([who, { id }]) => (who.startsWith('Tokyo') ? [id] : []));
  const { body: bookings } = await agent.get('/bookings').expect(200);

  expect(await listed(agent, '/hotels')).toEqual(['tokyo']);
  expect(await listed(agent, '/rooms')).toEqual(['fuji']);
  expect(await listed(agent, '/availability', day.morning)).toEqual(['fuji']);
  expect(await listed(agent, '/deliveries', { status: 'delivered' })).toEqual([]);
  expect(await listed(agent, '/users')).toEqual(expect.arrayContaining(colleagues));
  expect(await listed(agent, '/users')).not.toContain(cast.desk.id);
  expect(new Set(bookings.items.map(({ roomId }: { roomId: string }) => roomId))).toEqual(new Set(['fuji']));
  await agent.get('/bookings?hotelId=tokyo&roomId=alder').expect(403);
});

// Every route has been used by now, so this notices a projection that a rebuild leaves out.
test('the replica is what the log folds to', async () => {
  const { system } = scene();
  const [{ service, name }] = system.sites;

  const { code, stdout } = await system.roomlog('audit', 'verify', '--replica', replicaFile(service.dataFolder, name));

  expect({ code, stdout }).toMatchObject({ code: 0 });
});
