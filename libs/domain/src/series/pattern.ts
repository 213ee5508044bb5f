import { LAST_INSTANT, type Breach, type Period, type Refusal, type WallTime } from '@roomlog/contracts';
import { flawInLength } from '../booking/check.js';
import { instantNear, instantsAt, wallTimeOf } from '../time/wall-clock.js';

/** What the occurrences share: a length by the hotel's clocks, taken from one of them. */
export class Pattern {
  readonly #length: number;

  constructor(
    private readonly example: Period,
    private readonly zone: string,
  ) {
    const byTheClocks = wallTimeOf(example.end, zone) - wallTimeOf(example.start, zone);
    // The clocks can go back within it.
    this.#length = byTheClocks > 0 ? byTheClocks : example.end - example.start;
  }

  /** Where a start puts an occurrence or, with a breach, about where it would. */
  at(planned: WallTime): Period & { breach?: Breach } {
    const { example, zone } = this;
    // The example has said which it means, of a time that happens twice.
    if (planned === wallTimeOf(example.start, zone)) return { start: example.start, end: example.end };
    const [start = -1] = instantsAt(planned, zone);
    const [end = Infinity] = instantsAt(planned + this.#length, zone);
    if (start >= 0 && end <= LAST_INSTANT) return { start, end };
    const near = (wall: WallTime): number => Math.min(Math.max(instantNear(wall, zone), 0), LAST_INSTANT);
    return { start: near(planned), end: near(planned + this.#length), breach: { reason: 'time-does-not-exist' } };
  }

  /** What is wrong with it on any date. If it runs into itself, skipping every other date is never what was meant. */
  flaw(starts: readonly WallTime[]): Refusal | undefined {
    return flawInLength(this.example) ?? this.#selfOverlap(starts);
  }

  #selfOverlap(starts: readonly WallTime[]): Refusal | undefined {
    const index = starts.findIndex((start, each) => start + this.#length > (starts[each + 1] ?? Infinity));
    const [first, second] = starts.slice(index, index + 2).map((planned) => {
      const { start, end } = this.at(planned);
      return { start, end };
    });
    return index >= 0 && first && second ? { reason: 'series-overlaps-itself', first, second } : undefined;
  }
}
