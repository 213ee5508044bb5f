import { setTimeout as sleep } from 'node:timers/promises';
import { BROKER_SESSION_MS } from './cluster/brokers.js';
import type { Cluster, Role } from './cluster/cluster.js';
import type { Member } from './cluster/member.js';
import type { Dice } from './dice.js';

const CUT_MS = 10_000;
/** Past a broker's session with the controller, and an aggregator's with its group. A site has none. */
const PAUSE_MS = { broker: BROKER_SESSION_MS + 2_000, aggregator: 8_000, site: 8_000 };

/** A stall cannot be measured more finely than the probes come, so less than this counts as none. */
const NO_STALL = 1;

interface Scene {
  readonly cluster: Cluster;
  readonly victim: Member;
  /** Waits until every partition has confirmed a booking that was sent after this call. */
  readonly resumed: () => Promise<unknown>;
}

export interface Fault {
  readonly name: string;
  readonly role: Role;
  /** Bookings are to stall for less than this many seconds. */
  readonly target?: number;
  /** Does the harm, and undoes it. What it leaves dead is started again afterwards. */
  readonly strike: (scene: Scene) => Promise<unknown>;
}

const ended = (role: Role, name: string, signal: 'SIGKILL' | 'SIGTERM', target: number): Fault => ({
  name: `${name}-${role}`,
  role,
  target,
  strike: ({ victim, resumed }) => victim.end(signal).then(resumed),
});

const paused = (role: Role, name: string, wait: (scene: Scene) => Promise<unknown>, target?: number): Fault => ({
  name: `${name}-${role}`,
  role,
  target,
  async strike(scene) {
    scene.victim.signal('SIGSTOP');
    await wait(scene);
    scene.victim.signal('SIGCONT');
  },
});

const cut = (role: Role, target?: number): Fault => ({
  name: `cut-${role}`,
  role,
  target,
  async strike({ cluster: { network }, victim }) {
    network.isolate(victim);
    await sleep(CUT_MS);
    network.mend();
  },
});

export const FAULTS: readonly Fault[] = [
  ended('broker', 'kill', 'SIGKILL', 15),
  ended('broker', 'stop', 'SIGTERM', 3),
  paused('broker', 'pause', () => sleep(PAUSE_MS.broker)),
  paused('broker', 'hang', ({ resumed }) => resumed(), 30),
  cut('broker'),
  {
    // Cut from the other brokers only, it goes on telling its clients that it leads. It is a hang that does not show.
    name: 'strand-broker',
    role: 'broker',
    target: 30,
    async strike({ cluster: { network, members }, victim, resumed }) {
      network.isolate(victim, members.broker);
      await resumed();
      network.mend();
    },
  },
  {
    name: 'restart-all-brokers',
    role: 'broker',
    strike: ({ cluster }) => Promise.all(cluster.members.broker.map((broker) => broker.end('SIGKILL'))),
  },
  ended('aggregator', 'kill', 'SIGKILL', 15),
  ended('aggregator', 'stop', 'SIGTERM', 3),
  paused('aggregator', 'pause', () => sleep(PAUSE_MS.aggregator)),
  cut('aggregator'),
  ended('site', 'kill', 'SIGKILL', NO_STALL),
  ended('site', 'stop', 'SIGTERM', NO_STALL),
  paused('site', 'pause', () => sleep(PAUSE_MS.site), NO_STALL),
  cut('site', NO_STALL),
];

/** Each kind once, in a seeded order, and then each again. */
export function schedule(kinds: readonly Fault[], count: number, dice: Dice): Fault[] {
  return Array.from({ length: Math.ceil(count / kinds.length) }, () => dice.shuffle(kinds))
    .flat()
    .slice(0, count);
}
