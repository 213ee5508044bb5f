import type { Filter } from '@roomlog/contracts';
import type { Cursor, Frame } from '@roomlog/streaming';
import { Audience } from './audience.js';
import { coveringFilters, queryOf } from './covering.js';
import type { Link } from './link.js';
import { outOfTouch } from './refusal.js';
import type { Timing } from './relay-settings.js';
import type { Screen } from './screen.js';

/** A link that is catching up is left alone for this long, or a trickle of newcomers could rewind it for ever. */
const CATCHING_UP = 5000;

export interface Plan {
  readonly filters: readonly Filter[];
  readonly from: Cursor | undefined;
  readonly newcomers: ReadonlySet<Screen>;
}

/** Which screens the relay's link serves, which wait for a wider or an earlier one, and what that one must be. */
export class Seating {
  readonly #seated = new Audience();
  readonly #waiting = new Set<Screen>();
  #link: Link | undefined;
  /** How far the last link was read. No seated screen is short of it. */
  #reached: Cursor | undefined;
  #firstLeftAt = Infinity;

  constructor(private readonly timing: Timing) {}

  /** The furthest that upstream is known to be. */
  get present(): Cursor | undefined {
    return this.#link?.present ?? this.#reached;
  }

  add(screen: Screen): void {
    if (this.#link && fits(screen, this.#link)) this.#seat(screen, this.#link);
    else this.#waiting.add(screen);
  }

  remove(screen: Screen): void {
    this.#waiting.delete(screen);
    this.#seated.remove(screen);
    this.#firstLeftAt = Math.min(this.#firstLeftAt, performance.now());
  }

  plan(): Plan {
    const newcomers = new Set(this.#waiting);
    let from = this.#reached;
    for (const { told } of newcomers) from = told ? from?.intersection(told) : from;
    return { filters: this.#filtersFor([...this.#seated, ...newcomers]), from, newcomers };
  }

  linked(link: Link, { newcomers }: Plan): void {
    this.#link = link;
    for (const screen of this.#waiting) if (newcomers.has(screen) || fits(screen, link)) this.#seat(screen, link);
  }

  tell(frame: Frame): void {
    this.#seated.tell(frame);
  }

  unlinked({ cursor }: Link): void {
    this.#link = undefined;
    this.#reached = cursor;
    for (const screen of this.#seated) screen.leave(cursor);
  }

  wantsAnotherThan(link: Link): boolean {
    const now = performance.now();
    if (!link.isCaughtUp && now - link.openedAt < CATCHING_UP) return false;
    if (this.#waiting.size > 0) return true;
    if (now - this.#firstLeftAt < this.timing.linger) return false;
    this.#firstLeftAt = Infinity;
    return queryOf(this.#filtersFor([...this.#seated])) !== queryOf(link.filters);
  }

  /** Those who have no headers yet had better try elsewhere. */
  refuseNewcomers(): void {
    for (const screen of this.#waiting) screen.refuse(outOfTouch());
  }

  /** Nobody's id means anything on another log. */
  startAfresh(): void {
    this.#reached = undefined;
    this.#waiting.clear();
    for (const screen of this.#seated) this.#seated.remove(screen);
  }

  #filtersFor(screens: readonly Screen[]): Filter[] {
    return coveringFilters(screens.flatMap(({ wishes }) => wishes.map(({ filter }) => filter)));
  }

  #seat(screen: Screen, link: Link): void {
    this.#waiting.delete(screen);
    this.#seated.add(screen);
    screen.begin(link.present);
  }
}

function fits({ told, wishes }: Screen, link: Link): boolean {
  return (told?.includes(link.cursor) ?? true) && link.carries(wishes);
}
