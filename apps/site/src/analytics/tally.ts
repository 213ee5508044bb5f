import { DAY } from '@roomlog/domain';
import type { Mark } from './marks.js';

/** Time is cut into stretches, whose milliseconds fit 32 bits. */
export const STRETCH = 21 * DAY;

/** The numbers of one mark, in order. Its times count from the start of its stretch. */
export const [ROOM, START, END, FLAGS, ATTENDEES, LEAD, WIDTH] = [0, 1, 2, 3, 4, 5, 6];

/** Above them lies the layout, and below them the kind. */
export const [TAKES_BACK, CONTINUES, LAYOUT_SHIFT] = [8, 16, 5];

/** Marks of one hotel and one stretch, packed so that a million are read in milliseconds. */
export interface Tally {
  readonly rooms: readonly string[];
  readonly numbers: Int32Array;
}

export interface TallyRow {
  readonly rooms: string;
  readonly marks: Buffer;
}

export function tallyIn({ rooms, marks }: TallyRow): Tally {
  // A buffer need not begin at a multiple of four.
  const bytes = marks.byteOffset % 4 === 0 ? marks : new Uint8Array(marks);
  return { rooms: rooms.split(','), numbers: new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4) };
}

export class TallyWriter {
  readonly #rooms = new Map<string, number>();
  readonly #numbers: number[] = [];

  constructor(
    readonly hotelId: string,
    readonly stretch: number,
  ) {}

  /** Takes the part that lies in this stretch. */
  add({ roomId, start, end, kind, weight, layout, attendees, lead }: Mark): void {
    const first = this.stretch * STRETCH;
    const flags = kind | (weight < 0 ? TAKES_BACK : 0) | (start < first ? CONTINUES : 0) | (layout << LAYOUT_SHIFT);
    this.#numbers.push(
      this.#numberOf(roomId),
      Math.max(0, start - first),
      Math.min(STRETCH, end - first),
      flags,
      attendees,
      lead,
    );
  }

  take({ rooms, numbers }: Tally): void {
    const own = rooms.map((id) => this.#numberOf(id));
    numbers.forEach((number, at) => this.#numbers.push(at % WIDTH === ROOM ? (own[number] as number) : number));
  }

  row(): TallyRow {
    return { rooms: [...this.#rooms.keys()].join(), marks: Buffer.from(Int32Array.from(this.#numbers).buffer) };
  }

  #numberOf(roomId: string): number {
    if (!this.#rooms.has(roomId)) this.#rooms.set(roomId, this.#rooms.size);
    return this.#rooms.get(roomId) as number;
  }
}
