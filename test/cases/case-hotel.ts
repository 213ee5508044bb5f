import type { NewRoom } from '@roomlog/contracts';
import { afterAll, beforeAll, beforeEach, describe, vi } from 'vitest';
import { bookingsOf } from '../api/hotel-chain.js';
import { bothLogs, embedded, type Deployment } from '../system/deployments.js';
import type { Agent } from '../system/site-handle.js';
import { ADMIN_PASSWORD, startSystem, type System, type SystemOptions } from '../system/start-system.js';

/** A broker keeps the real time, so once 2031 has come, the cases move to the next year with its calendar. */
export const YEAR = new Date().getUTCFullYear() < 2031 ? 2031 : 2059;

/** In hotel time, such as `on('05-06', '10:00', '11:00')`. */
export const on = (day: string, from: string, to: string) => ({
  start: `${YEAR}-${day}T${from}`,
  end: `${YEAR}-${day}T${to}`,
});

export const until = (day: string) => `UNTIL=${YEAR}${day.replace('-', '')}`;

/** Such as `05-06 10:00–11:00`. */
export const when = ({ start, end }: { start: string; end: string }) =>
  `${start.slice(5, 10)} ${start.slice(11, 16)}–${end.slice(11, 16)}`;

export const inUtc = (time: string) => `${new Date(time).toISOString().slice(5, 16).replace('T', ' ')}Z`;

const MEMBERS = ['A', 'B', 'C', 'D'] as const;

/** Where the cases play: four members, and for each case a hotel of its own. */
class Stage {
  system!: System;
  readonly members = {} as Record<(typeof MEMBERS)[number], Awaited<ReturnType<System['addUser']>>>;
  #hotels = 0;
  #signedIn = Date.now();

  /** B and D use the second site, so that each case crosses sites. */
  get agents() {
    const [first, second] = this.system.sites;
    const { A, B, C, D } = this.members;
    return { A: first.as(A.token), B: second.as(B.token), C: first.as(C.token), D: second.as(D.token) };
  }

  async hotel(settings: Partial<NewRoom> = {}, timeZone = 'Europe/Berlin') {
    const hotelId = `hotel-${++this.#hotels}`;
    const [alder, birch, cedar] = [`${hotelId}-alder`, `${hotelId}-birch`, `${hotelId}-cedar`];
    await this.system.addHotel(
      hotelId,
      [alder, birch, cedar].map((id) => ({ ...settings, id })),
      timeZone,
    );
    return { hotelId, alder, birch, cedar };
  }

  /** As the admin, or as someone else, sees them once every site has caught up. */
  async bookings(query: object, agent: Agent = this.system.admin) {
    await this.system.caughtUp();
    return bookingsOf(agent, query);
  }

  /** Stops the clock at a time such as `07-01T09:00+02:00`. Take new agents afterwards, as sessions last a day. */
  async setClock(time: string): Promise<void> {
    vi.setSystemTime(`${YEAR}-${time}`);
    if (Math.abs(Date.now() - this.#signedIn) < 12 * 3_600_000) return;
    this.#signedIn = Date.now();
    const [site] = this.system.sites;
    this.system.adminToken = await site.signIn('admin', ADMIN_PASSWORD);
    for (const member of Object.values(this.members))
      member.token = await site.signIn(member.username, member.password);
  }
}

function play({ name, options, skip }: Deployment, cases: (stage: Stage) => void): void {
  describe.skipIf(skip)(`the cases ${name}`, () => {
    const stage = new Stage();
    beforeAll(async () => {
      stage.system = await startSystem({ sites: 2, partitions: 2, ...options });
      for (const member of MEMBERS) stage.members[member] = await stage.system.addUser({ role: 'member' });
    });
    if (options.log === 'embedded') beforeEach(() => stage.setClock('01-06T09:00+01:00'));
    afterAll(async () => {
      vi.useRealTimers();
      await stage.system?.[Symbol.asyncDispose]();
    });
    cases(stage);
  });
}

export function playOnBothLogs(cases: (stage: Stage) => void): void {
  for (const deployment of bothLogs) play(deployment, cases);
}

/** Only the embedded log takes its time from this process. */
export function playAgainstTheClock(cases: (stage: Stage) => void, more: SystemOptions = {}): void {
  play({ ...embedded, options: { ...embedded.options, ...more } }, cases);
}
