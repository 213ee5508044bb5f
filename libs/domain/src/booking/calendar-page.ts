import type { Instant } from '@roomlog/contracts';
import { fromChoices, fromCounted, fromSteps, toChoices, toCounted, toSteps } from '../storage/columns.js';
import type { Choices, Counted, Steps } from '../storage/columns.js';
import { squeeze, unsqueeze } from '../storage/squeeze.js';
import type { Entry } from './calendar.js';

/** Who has the room, and how. Entries that agree in it share one. */
type Use = Omit<Entry, 'id' | 'start' | 'end'>;

type Columns = [ids: Counted, starts: Steps, lengths: Steps, uses: Choices<Use>];

/** How many of these instants, which are in order, lie before another. */
export function countBefore(instants: readonly Instant[], instant: Instant): number {
  let [low, high] = [0, instants.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((instants[middle] as Instant) < instant) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Some of a calendar's entries, in order. They lie in columns: that is far smaller than an object for each, and quicker to search. */
export class CalendarPage {
  /** Since the calendar last looked for pages to put away. */
  wasRead = true;
  #packed: string | undefined;

  constructor(
    readonly ids: string[] = [],
    readonly starts: Instant[] = [],
    readonly ends: Instant[] = [],
    private readonly uses: Use[] = [],
  ) {}

  static unpack(packed: string): CalendarPage {
    const [ids, startSteps, lengths, uses] = unsqueeze(packed) as Columns;
    const starts = fromSteps(startSteps);
    const ends = fromSteps(lengths).map((length, at) => (starts[at] as Instant) + length);
    const shared = fromChoices([uses[0].map(useOf), uses[1]]);
    const page = new CalendarPage(fromCounted(ids), starts, ends, shared);
    page.#packed = packed;
    return page;
  }

  pack(): string {
    const { ids, starts, ends, uses } = this;
    return (this.#packed ??= squeeze([
      toCounted(ids),
      toSteps(starts),
      toSteps(ends.map((end, at) => end - (starts[at] as Instant))),
      toChoices(uses),
    ] satisfies Columns));
  }

  entryAt(at: number): Entry {
    const { roomId, status, bookedBy, bookedFor, layout, attendees, equipment } = this.uses[at] as Use;
    const [id, start, end] = [this.ids[at] as string, this.starts[at] as Instant, this.ends[at] as Instant];
    return { id, start, end, roomId, status, bookedBy, bookedFor, layout, attendees, equipment };
  }

  insert(at: number, entry: Entry): void {
    const use = this.uses.find((other) => agree(other, entry)) ?? useOf(entry);
    this.ids.splice(at, 0, entry.id);
    this.starts.splice(at, 0, entry.start);
    this.ends.splice(at, 0, entry.end);
    this.uses.splice(at, 0, use);
    this.#packed = undefined;
  }

  /** Takes some entries out, and gives them as a page. */
  cut(at: number, count: number): CalendarPage {
    const { ids, starts, ends, uses } = this;
    this.#packed = undefined;
    return new CalendarPage(
      ids.splice(at, count),
      starts.splice(at, count),
      ends.splice(at, count),
      uses.splice(at, count),
    );
  }
}

function useOf({ roomId, status, bookedBy, bookedFor, layout, attendees, equipment }: Use): Use {
  return { roomId, status, bookedBy, bookedFor, layout, attendees, equipment } satisfies Record<keyof Use, unknown>;
}

function agree(a: Use, b: Use): boolean {
  return (
    a.attendees === b.attendees &&
    a.bookedBy === b.bookedBy &&
    a.bookedFor === b.bookedFor &&
    a.layout === b.layout &&
    a.status === b.status &&
    a.roomId === b.roomId &&
    a.equipment === b.equipment
  );
}
