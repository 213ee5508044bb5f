import { isDeepStrictEqual } from 'node:util';
import type { Booking } from '@roomlog/contracts';
import { fromRow, type BookingRow } from '../../../apps/site/src/bookings/entities.js';
import type { Projection } from '../../../apps/site/src/replica/replica.js';
import { demand, none, slots } from '../../../libs/domain/src/testing/simulation/auditor.js';
import { floorOf, HALLS, isLive, ModelHotel, ROOMS } from '../../../libs/domain/src/testing/simulation/model-hotel.js';
import type { Site, SiteMachine } from '../services/site.js';
import type { LogAuditor } from './log-auditor.js';

const bookingsAt = async ({ store }: Site) => (await store.read<BookingRow>('SELECT * FROM booking')).map(fromRow);

function apart<Item>(some: readonly Item[], others: readonly Item[]) {
  const [these, those] = [new Set(some), new Set(others)];
  return [...some.filter((each) => !those.has(each)), ...others.filter((each) => !these.has(each))];
}

/** Holds what the sites fold, show and keep against what the log's auditor has seen. */
export class SiteAuditor {
  constructor(private readonly log: LogAuditor) {}

  /** Joins a replica as one more projection. */
  readonly watch = ({ replica }: Site): Projection => {
    let folded: number[] = [];
    return {
      load: async () => void (folded = [...replica.numbers]),
      fold: ({ partition, decision, stored }) => {
        const due = this.log.chains[partition]![folded[partition]!++]?.decision;
        demand(decision.hash === due?.hash, "a site folds the log's decisions, in order", decision, due);
        const cause = decision.message?.from;
        if (cause) demand(cause.decision <= folded[cause.partition]!, 'a site folds causes first', decision);
        if (decision.value) this.log.secrets.checkValue(decision.value, stored?.value.toString() ?? '');
      },
    };
  };

  /** Reads at a site with a position that another gave. */
  async checkRead(site: Site, position: string) {
    const numbers = site.positions.parse(position, 'position');
    await site.positions.reach(numbers);
    const shown = new ModelHotel();
    for (const booking of await bookingsAt(site)) shown.bookings.set(booking.id, booking);
    const seen = this.log.chains.flatMap((chain, partition) => chain.slice(0, numbers[partition]));
    const isMissing = ({ id, version }: Booking) => (shown.bookings.get(id)?.version ?? 0) < version;
    none(
      seen.flatMap(({ events }) => events).filter((event) => 'booking' in event && isMissing(event.booking)),
      'a position means the same at every site',
    );
    none(
      shown.live.filter((booking) => shown.inTheWayOf(booking, Math.min).length > 0),
      'a site never shows a room taken twice',
    );
    return true;
  }

  /** Once all is quiet. Gives all its rows. */
  async inspect({ name, disk, process }: SiteMachine, site: Site) {
    const { hotel, chains, secrets } = this.log;
    const ends = chains.map(({ length }) => length);
    demand(isDeepStrictEqual(site.replica.numbers, ends), 'every site catches up', name, site.replica.numbers, ends);

    const rows = await bookingsAt(site);
    demand(rows.length === hotel.bookings.size, 'a site has every booking', name);
    none(
      rows.filter((row) => !isDeepStrictEqual(row, hotel.bookings.get(row.id))),
      "a site's bookings are the log's",
    );
    for (const id of [...ROOMS, ...Object.keys(HALLS)]) {
      const { calendar, waitlist } = site.diaries.of(id);
      const here = rows.filter(({ roomId }) => roomId === id || floorOf(roomId).includes(id));
      const kept = [slots(calendar.endingAfter(0)), slots(waitlist.values())];
      const due = [slots(here.filter(isLive)), slots(here.filter(({ status }) => status === 'waiting'))];
      demand(isDeepStrictEqual(kept, due), "a site's diaries agree with the bookings", name, id, kept, due);
    }

    const { directory } = site;
    const rooms = new Map(
      chains
        .flat()
        .flatMap(({ events }) =>
          events.flatMap((each) => ('room' in each ? [[each.room.id, each.room] as const] : [])),
        ),
    );
    const settingsOf = (all: typeof rooms) =>
      Array.from(all.values(), ({ id, retired, teardownMinutes }) => `${id} ${retired} ${teardownMinutes}`);
    none(apart(settingsOf(directory.state.rooms), settingsOf(rooms)), "a site's rooms are the log's");
    for (const user of directory.state.users.values()) {
      const shown = directory.detailOf(user, 'name');
      demand(
        shown === (secrets.kept.get(user.values.name) ?? ''),
        "a site knows a user's name until it is erased",
        user,
      );
    }
    const contents = await process!.finish(disk.contents());
    secrets.inspect("a replica's file", contents.bytes);
    return contents.rows;
  }

  compare(survivor: readonly string[], rebuilt: readonly string[]) {
    none(apart(survivor, rebuilt), 'a replica that is rebuilt from the log equals each other');
  }
}
