import type { Instant } from '@roomlog/contracts';
import { squeeze, unsqueeze } from '../storage/squeeze.js';
import type { Entry } from './calendar.js';

/** Times count from the entry before, which makes them short and alike. */
type Line = [id: string, gap: number, length: number, rest: Omit<Entry, 'id' | 'start' | 'end'>];

export type PackedPage = [from: Instant, bytes: Uint8Array];

/** A calendar's entries in order, from one instant until the next page's. A packed one is read when it is first asked for. */
export class CalendarPage {
  #entries: Entry[] | undefined;
  #packed: Uint8Array | undefined;

  constructor(
    readonly from: Instant,
    content: Entry[] | Uint8Array,
  ) {
    if (Array.isArray(content)) this.#entries = content;
    else this.#packed = content;
  }

  get entries(): readonly Entry[] {
    return this.#opened();
  }

  edit(): Entry[] {
    const entries = this.#opened();
    this.#packed = undefined;
    return entries;
  }

  pack(): PackedPage {
    this.#packed ??= squeeze(JSON.stringify(this.#opened().map(lineOf)));
    this.#entries = undefined;
    return [this.from, this.#packed];
  }

  #opened(): Entry[] {
    return (this.#entries ??= this.#packed ? entriesOf(JSON.parse(unsqueeze(this.#packed)) as Line[]) : []);
  }
}

function lineOf(entry: Entry, index: number, all: readonly Entry[]): Line {
  const { id, start, end, roomId, status, bookedBy, bookedFor, layout, attendees, equipment } = entry;
  const rest = { roomId, status, bookedBy, bookedFor, layout, attendees, equipment } satisfies Record<
    keyof Line[3],
    unknown
  >;
  return [id, start - (all[index - 1]?.end ?? 0), end - start, rest];
}

function entriesOf(lines: readonly Line[]): Entry[] {
  let end = 0;
  return lines.map(([id, gap, length, rest]) => {
    end += gap + length;
    return { id, start: end - length, end, ...rest };
  });
}
