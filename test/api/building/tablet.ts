import type { Display, Pulse, ScreenTerms } from '@roomlog/contracts';
import { EventStream } from '../../system/event-stream.js';
import type { System } from '../../system/start-system.js';

export async function addScreen(system: System, terms: Partial<ScreenTerms>): Promise<{ id: string; code: string }> {
  const screen = { kind: 'door', hotelId: 'berlin', name: 'Tablet', ...terms };
  return (await system.admin.post('/screens').send(screen).expect(201)).body;
}

/** Added at the first site, and paired at the last. */
export async function pairTablet(system: System, terms: Partial<ScreenTerms>) {
  const { id, code } = await addScreen(system, terms);
  const site = system.sites.at(-1)!;
  const { token } = (await site.anonymous.post('/screens/pair').send({ code }).expect(200)).body;
  await system.caughtUp();
  return {
    id,
    token,
    agent: site.as(token),
    async watch() {
      const stream = await EventStream.open(`${site.url}/api/v1/screen/stream`, { authorization: `Bearer ${token}` });
      const last = (wanted: string): unknown => stream.events.findLast(({ type }) => type === wanted)?.data;
      return Object.assign(stream, {
        shown: () => last('display') as Display | undefined,
        pulse: () => last('pulse') as Pulse,
      });
    },
  };
}
