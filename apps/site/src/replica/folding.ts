import type { LogClient } from '@roomlog/log';
import { Database } from '@roomlog/sqlite';
import { BookingsProjection } from '../bookings/bookings.projection.js';
import { BuildingProjection } from '../building/building.projection.js';
import { DeliveriesProjection } from '../deliveries/deliveries.projection.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Rewordings } from '../feeds/rewordings.js';
import { InboxProjection } from '../inbox/inbox.projection.js';
import { Answers } from '../requests/answers.js';
import { REPLICA_SCHEMA } from '../schema.js';
import { RotaView } from '../sorting/rota-view.js';
import { Sources } from '../sources/sources.js';
import { Addresses } from '../subscriptions/addresses.js';
import { Subscriptions } from '../subscriptions/subscriptions.js';
import { ConfirmedAddresses } from '../users/confirmed-addresses.js';
import { inSlices } from './in-slices.js';
import { LastErasure } from './last-erasure.js';
import { PersonalValues } from './personal-values.js';
import { Replica, type Projection } from './replica.js';
import type { Successor } from './set-aside.js';
import { Store } from './store.js';

export interface FoldingOptions {
  /** Told how many records have been read, and of how many. */
  readonly progress?: (done: number, total: number) => void;
  readonly signal?: AbortSignal;
}

/** The log cannot be folded to its end. */
export class UnfoldableError extends Error {}

const GLANCE = 100;
/** Rows: enough to go on folding through a whole commit. */
const BACKLOG = 200_000;

/** The projections that write rows, each of which joins the replica by itself. Those that fill only memory are left out. */
function project(replica: Replica, store: Store): Projection[] {
  const values = new PersonalValues(store);
  const directory = new DirectoryView(replica, store, values, new ConfirmedAddresses(replica, store, values));
  const rota = new RotaView(replica, store);
  return [
    new Addresses(replica, store, directory, rota),
    new Subscriptions(replica, store, values),
    new BookingsProjection(replica, store),
    new BuildingProjection(replica, store),
    new Answers(replica, store),
    new Sources(replica, store, directory),
    new Rewordings(replica, store),
    new InboxProjection(replica, store),
    new DeliveriesProjection(replica, store),
  ];
}

/** Folds all that the log holds now into a new file, as a site would. If it fails, the file is of no use. */
export async function foldInto(file: string, log: LogClient, options: FoldingOptions = {}): Promise<Successor> {
  await using database = await Database.open(file, REPLICA_SCHEMA, { bulk: true });
  const store = new Store(database, BACKLOG);
  const replica = new Replica({ log: inSlices(log) }, store);
  const erasure = new LastErasure(replica, store);
  project(replica, store);
  const ends = (await log.bounds('events')).map(({ end }) => end);
  const total = ends.reduce((sum, end) => sum + end, 0);
  const read = (): number =>
    replica.checkpoints.reduce((sum, { partition, nextOffset }) => sum + Math.min(nextOffset, ends[partition] ?? 0), 0);
  try {
    await replica.start();
    for (let done = 0; done < total; done = read()) {
      // SQLite writes on another core while the next rows are folded.
      store.committed().catch(() => {});
      options.progress?.(done, total);
      await replica.progress.until(() => read() > done, GLANCE);
      options.signal?.throwIfAborted();
      if (store.failure) throw store.failure;
      for (const why of replica.halted.values()) throw new UnfoldableError(why);
    }
  } finally {
    await replica.stop();
    await store.committed().catch(() => {});
  }
  if (store.failure) throw store.failure;
  options.progress?.(total, total);
  return { numbers: replica.numbers, lastErasure: erasure.at };
}
