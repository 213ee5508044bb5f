import type { LogClient } from '@roomlog/log';
import { Database } from '@roomlog/sqlite';
import { BookingsProjection } from '../bookings/bookings.projection.js';
import { DeliveriesProjection } from '../deliveries/deliveries.projection.js';
import { DirectoryView } from '../directory/directory-view.js';
import { InboxProjection } from '../inbox/inbox.projection.js';
import { Answers } from '../requests/answers.js';
import { REPLICA_SCHEMA } from '../schema.js';
import { RotaView } from '../sorting/rota-view.js';
import { Addresses } from '../subscriptions/addresses.js';
import { Subscriptions } from '../subscriptions/subscriptions.js';
import { LastErasure } from './last-erasure.js';
import { PersonalValues } from './personal-values.js';
import { Replica } from './replica.js';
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

/** The projections that write rows. Those that fill only memory are of no use to a file. */
function project(replica: Replica, store: Store): LastErasure {
  const values = new PersonalValues(store);
  const directory = new DirectoryView(replica, store, values);
  void new Addresses(replica, store, directory, new RotaView(replica, store));
  void new Subscriptions(replica, store, values);
  for (const Projection of [BookingsProjection, Answers, InboxProjection, DeliveriesProjection])
    void new Projection(replica, store);
  return new LastErasure(replica, store);
}

/** Folds all that the log holds now into a new file, as a site would. If it fails, the file is of no use. */
export async function foldInto(file: string, log: LogClient, options: FoldingOptions = {}): Promise<Successor> {
  await using database = await Database.open(file, REPLICA_SCHEMA, { bulk: true });
  const store = new Store(database);
  const replica = new Replica({ log }, store);
  const erasure = project(replica, store);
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
