import type { Personal, Request } from '@roomlog/contracts';
import type { Call } from '../../../apps/site/src/access/access.js';
import { Diaries } from '../../../apps/site/src/availability/diaries.js';
import type { DiarySnapshot } from '../../../apps/site/src/availability/diary-snapshot.js';
import { BookingsProjection } from '../../../apps/site/src/bookings/bookings.projection.js';
import { DirectoryView } from '../../../apps/site/src/directory/directory-view.js';
import { Shredder } from '../../../apps/site/src/erasure/shredder.js';
import { Upkeep } from '../../../apps/site/src/erasure/upkeep.js';
import { Readiness } from '../../../apps/site/src/health/readiness.js';
import { Link } from '../../../apps/site/src/link/link.js';
import { QueueFile } from '../../../apps/site/src/queue/queue-file.js';
import type { Queue } from '../../../apps/site/src/queue/queue.js';
import { LastErasure } from '../../../apps/site/src/replica/last-erasure.js';
import { PastDecisions } from '../../../apps/site/src/replica/past-decisions.js';
import { PersonalValues } from '../../../apps/site/src/replica/personal-values.js';
import { Positions } from '../../../apps/site/src/replica/positions.js';
import { Replica, type Projection } from '../../../apps/site/src/replica/replica.js';
import { Store } from '../../../apps/site/src/replica/store.js';
import { Answers, type Answer } from '../../../apps/site/src/requests/answers.js';
import { CommandOutbox } from '../../../apps/site/src/requests/command-outbox.js';
import { Desk } from '../../../apps/site/src/requests/desk.js';
import type { Replies } from '../../../apps/site/src/requests/replies.js';
import { Retries } from '../../../apps/site/src/requests/retries.js';
import { Submitter } from '../../../apps/site/src/requests/submitter.js';
import type { SiteSettings } from '../../../apps/site/src/site-settings.js';
import { RotaView } from '../../../apps/site/src/sorting/rota-view.js';
import { LogTime } from '../../../apps/site/src/time/log-time.js';
import { ConfirmedAddresses } from '../../../apps/site/src/users/confirmed-addresses.js';
import type { Broker } from '../log/broker.js';
import { Connection } from '../log/connection.js';
import { Machine, type Process } from '../world/process.js';
import { Mishap, type World } from '../world/world.js';
import type { Disk } from './disk.js';

/** A caller gets the answer itself, rather than its rendering for HTTP. */
const UNRENDERED = { to: async (answer: Answer) => answer } as unknown as Replies;
/** Nothing tells a site that it is cut off, so it takes that for a slow log. */
const NO_QUEUE = { concerns: () => false, adopt: async () => undefined } as unknown as Queue;
/** A site here only ever crashes, and so leaves none. */
const NO_SNAPSHOT = { load: async () => undefined } as DiarySnapshot;

/** All of a site that lies between its controllers and the log, joined as Nest would join it. */
function assemble(settings: SiteSettings, store: Store) {
  const replica = new Replica(settings, store);
  const values = new PersonalValues(store);
  const directory = new DirectoryView(replica, store, values, new ConfirmedAddresses(replica, store, values));
  const projections = [new LastErasure(replica, store), new BookingsProjection(replica, store)];
  const diaries = new Diaries(replica, store, directory, NO_SNAPSHOT);
  const answers = new Answers(replica, store);
  const link = new Link(replica);
  const positions = new Positions(settings, replica, directory, link);
  const outbox = new CommandOutbox(settings, replica, new QueueFile(settings));
  const submitter = new Submitter(settings, replica, answers, new Readiness(replica), outbox, link);
  const desk = new Desk(settings, submitter, answers, new Retries(values), UNRENDERED, NO_QUEUE);
  const shredder = new Shredder(replica, submitter);
  const [past, rota, time] = [new PastDecisions(store), new RotaView(replica, store), new LogTime(submitter)];
  const upkeep = new Upkeep(settings, replica, store, directory, past, rota, time, shredder);

  async function ask(actor: string, key: string | undefined, request: Request, personal?: Personal) {
    const call = { caller: { id: actor }, headers: { 'idempotency-key': key } } as unknown as Call;
    return (await desk.ask(call, request, personal)) as unknown as Answer;
  }
  return { store, replica, directory, projections, diaries, answers, positions, upkeep, ask };
}
export type Site = ReturnType<typeof assemble>;

export interface SiteParts {
  readonly broker: Broker;
  readonly disk: Disk;
  /** Gives the auditor's own projection. */
  readonly watch: (site: Site) => Projection;
}

export class SiteMachine extends Machine {
  readonly kind = 'site';
  readonly disk;
  /** While it takes requests. */
  site: Site | undefined;
  #startsEmpty = true;
  readonly #callers = new Set<() => void>();

  constructor(
    world: World,
    name: string,
    private readonly parts: SiteParts,
  ) {
    super(world, name);
    this.disk = parts.disk;
  }

  protected async boot(process: Process) {
    const { broker, disk, watch } = this.parts;
    if (this.#startsEmpty) disk.wipe();
    this.#startsEmpty = false;
    const log = new Connection(process, broker);
    const settings = { log, name: this.name, dataFolder: '', host: '', port: 0, takeover: 10_000 };
    const site = assemble(settings, new Store(disk.seenBy(process)));
    site.replica.project(watch(site));
    try {
      await site.replica.start();
    } catch (error) {
      if (error instanceof Mishap) return this.crash();
      throw error;
    }
    this.site = site;
    await site.upkeep.run();
  }

  /** Resolves to nothing if the site is down, or crashes before it has done. */
  call<Result>(work: (site: Site) => Promise<Result>) {
    const { process, site } = this;
    if (!process || !site) return Promise.resolve(undefined);
    return new Promise<Result | undefined>((resolve, reject) => {
      const hangUp = () => resolve(undefined);
      this.#callers.add(hangUp);
      process.later(this.world.dice.below(5), () =>
        work(site)
          .then(resolve, reject)
          .finally(() => this.#callers.delete(hangUp)),
      );
    });
  }

  deleteReplica() {
    this.crash();
    this.#startsEmpty = true;
  }

  override crash() {
    super.crash();
    this.site = undefined;
    for (const hangUp of this.#callers) hangUp();
    this.#callers.clear();
  }
}
