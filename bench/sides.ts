import type { Options } from './options.js';
import { measureBatches } from './peer-batches.js';
import { peerServer } from './peer-server.js';
import type { Postgres } from './postgres.js';
import { measureProducers, roomlogServer, type RoomlogServer } from './roomlog-server.js';
import { TARGET_CALLERS } from './rows.js';
import { checkAnswers, peerOn, roomlogOn, SEARCHED_BOOKINGS } from './search.js';
import type { SharedYear } from './shared-year.js';
import { amidStreams } from './streams-run.js';
import { describe } from './table.js';
import { type Measurement, roomsFor, type Server, type WithServer, type Work } from './workload.js';
import { measureHttp, type Pressure, warmUp } from './wrk.js';

export type SideName =
  | 'embedded'
  | 'kafka'
  | 'kafka-no-fsync'
  | 'producers'
  | 'peer'
  | 'peer-no-fsync'
  | 'peer-batches'
  | 'year'
  | 'peer-year';

/** One measured run, on a server that is started for it and stopped after it. */
export type Side = (callers: number, work: Work) => Promise<Measurement>;

/** What the sides share. */
export interface Rig {
  readonly options: Options;
  readonly postgres: Postgres;
  /** Starts the broker on first use, and gives its address. */
  readonly broker: () => Promise<string>;
  /** Books it on first use. */
  readonly year: (bookings: number) => Promise<SharedYear>;
  /** The file that lists the real schedules, if a row needs it. */
  readonly sittings?: string;
  readonly signal: AbortSignal;
}

const SWEEP_SECONDS = 2;
/** The broker outlives the runs, and its JVM compiles for much longer than Node does. */
const BROKER_WARM_UP: Pressure = { callers: 64, seconds: 8, work: 'booking' };

/** Each makes its side ready, once, before any run is measured. */
export const SIDES: Record<SideName, (rig: Rig) => Side | Promise<Side>> = {
  embedded: (rig) => side(rig, roomlogServer(rig.options), measureHttp),
  kafka: async (rig) => side(rig, await onKafka(rig, true), measureHttp),
  'kafka-no-fsync': async (rig) => side(rig, await onKafka(rig, false), measureHttp),
  producers: async (rig) => {
    const run = side(rig, await onKafka(rig, false), measureProducers);
    return (_, work) => run(rig.options.inFlight, work);
  },
  peer: (rig) => peerWithBestPool(rig, true),
  'peer-no-fsync': (rig) => peerWithBestPool(rig, false),
  'peer-batches': (rig) => {
    const { postgres, options } = rig;
    const withPeer = peerServer(postgres, { durable: false, poolSize: Math.min(...options.pool) });
    const run = side(rig, withPeer, (_, pressure, signal) => measureBatches(postgres, pressure, signal));
    return (_, work) => run(options.inFlight, work);
  },
  year: async (rig) => {
    const year = await rig.year(SEARCHED_BOOKINGS);
    await checkAnswers(year);
    return side(rig, roomlogOn(year), measureHttp);
  },
  'peer-year': async (rig) =>
    side(rig, peerOn(await rig.year(SEARCHED_BOOKINGS), Math.min(...rig.options.pool)), measureHttp),
};

function side<Lent extends Server>(
  { options, sittings, signal }: Rig,
  withServer: WithServer<Lent>,
  measure: (server: Lent, pressure: Pressure, signal: AbortSignal) => Promise<Measurement>,
  seconds = options.seconds,
): Side {
  return (callers, work) =>
    withServer(async (server) => {
      await warmUp(server, options.warmUp, { work, sittings }, signal);
      const run = (): Promise<Measurement> => measure(server, { callers, seconds, work, sittings }, signal);
      return work === 'mix' ? amidStreams(server, run) : run();
    }, roomsFor(work));
}

async function onKafka({ options, broker }: Rig, durable: boolean): Promise<WithServer<RoomlogServer>> {
  return roomlogServer({ nodeFlags: options.nodeFlags, kafka: { broker: await broker(), durable } });
}

export async function warmBroker(broker: string, signal: AbortSignal): Promise<void> {
  console.error('Warming the broker up');
  const withServer = roomlogServer({ nodeFlags: [], kafka: { broker, durable: false } });
  await withServer((server) => measureHttp(server, BROKER_WARM_UP, signal));
}

async function peerWithBestPool(rig: Rig, durable: boolean): Promise<Side> {
  const peer = (poolSize: number, seconds?: number): Side =>
    side(rig, peerServer(rig.postgres, { durable, poolSize }), measureHttp, seconds);
  const label = durable ? 'peer' : 'peer-no-fsync';
  const sizes = rig.options.pool;

  let best = { size: Math.min(...sizes), rate: 0 };
  for (const size of sizes.length > 1 ? sizes : []) {
    const measurement = await peer(size, SWEEP_SECONDS)(TARGET_CALLERS, 'booking');
    console.error(`${label}, pool of ${size}: ${describe(measurement)}`);
    if (measurement.bookingsPerSecond > best.rate) best = { size, rate: measurement.bookingsPerSecond };
  }
  console.log(`${label} uses a pool of ${best.size}`);
  return peer(best.size);
}
