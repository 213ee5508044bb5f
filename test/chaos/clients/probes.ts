import { period, QUIET_ROOMS } from './hotel.js';
import type { Sites } from './sites.js';
import type { Write, Writer } from './writer.js';

/** Between a partition's probes, and so the shortest stall that can be reported. */
export const PROBE_PACE_MS = 400;

export interface Confirmation {
  readonly sent: number;
  readonly at: number;
}

/** The longest time from `since` on in which one of the partitions confirmed nothing. */
export function longestStall(partitions: readonly (readonly Confirmation[])[], since: number, now: number): number {
  const gaps = partitions.flatMap((confirmations) => {
    const times = [...confirmations.map(({ at }) => at).filter((at) => at > since), now];
    return times.map((at, index) => at - (times[index - 1] ?? since));
  });
  return Math.max(...gaps);
}

/** Books a free time in each partition, at a steady pace, to see when bookings stall. */
export class Probes {
  /** The site that is hit. */
  avoided: string | undefined;
  readonly #lanes = QUIET_ROOMS.map((roomId) => ({ roomId, sent: 0, confirmations: [] as Confirmation[] }));
  /** At most one for each room and site. */
  readonly #underWay = new Map<string, Promise<unknown>>();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly sites: Sites,
    private readonly writer: Writer,
  ) {}

  start(): void {
    this.#timer = setInterval(() => this.#lanes.forEach((_, partition) => this.#probe(partition)), PROBE_PACE_MS);
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await Promise.all(this.#underWay.values());
  }

  /** Whether every partition has confirmed a booking that was sent after this moment. */
  flowSince(moment: number): boolean {
    return this.#lanes.every(({ confirmations }) => confirmations.findLast(({ sent }) => sent > moment));
  }

  stallSince(moment: number): number {
    const partitions = this.#lanes.map(({ confirmations }) => confirmations);
    return longestStall(partitions, moment, performance.now());
  }

  #probe(partition: number): void {
    const lane = this.#lanes[partition];
    const free = this.sites.names.filter(
      (site) => site !== this.avoided && !this.#underWay.has(`${partition} ${site}`),
    );
    const site = lane && free[lane.sent % free.length];
    if (!site) return;

    const key = this.writer.newKey();
    const body = { roomId: lane.roomId, ...period(lane.sent++, 1), title: key };
    const write: Write = { kind: 'probe', key, method: 'POST', path: '/bookings', body };
    const sent = performance.now();
    const probing = this.writer.send(site, write).then(async (first) => {
      // A retry's answer does not count: it may tell of a decision that was made before the fault.
      if (first.reply.booking && site !== this.avoided) lane.confirmations.push({ sent, at: performance.now() });
      await this.writer.seeThrough(write, first);
      this.#underWay.delete(`${partition} ${site}`);
    });
    this.#underWay.set(`${partition} ${site}`, probing);
  }
}
