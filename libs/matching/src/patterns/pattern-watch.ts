import { type Sighting, Sightings, timeOf } from './sightings.js';

export type PatternRule =
  | { readonly kind: 'then' | 'without'; readonly withinMinutes: number }
  | { readonly kind: 'times'; readonly count: number; readonly withinMinutes: number };

/** Of `times`, each is kept for those after it, even once it has been told of. */
type Seen<Cause> = Sighting<Cause> & { told?: true };

const HOUR = 3_600_000;

const causesOf = <Cause>(sightings: readonly Sighting<Cause>[]): Cause[] => sightings.map(({ cause }) => cause);

/**
 * Follows one pattern. What it tells of does not depend on the order in which it sees things. All that it keeps comes
 * from the sightings since `clock - within`, so a replay of those restores it.
 */
export class PatternWatch<Cause> {
  private readonly within: number;
  /** Kept while a step that is still to come could follow them in time. */
  private readonly firsts = new Sightings<Seen<Cause>>();
  /** Kept while a step that is still to come could be before them. */
  private readonly seconds = new Sightings<Sighting<Cause>>();

  constructor(private readonly pattern: PatternRule) {
    this.within = Math.round(pattern.withinMinutes * 60_000);
  }

  /** How many sightings it keeps. */
  get size(): number {
    return this.firsts.size + this.seconds.size;
  }

  /** The least clock at which `advance` would tell of something or, rounded up to the hour, forget something. */
  get nextDue(): number | undefined {
    const onTheHour = (time: number): number => Math.ceil(time / HOUR) * HOUR;
    const firstDue = this.firsts.oldestTime + this.within + 1;
    const due = Math.min(
      this.pattern.kind === 'without' ? firstDue : onTheHour(firstDue),
      onTheHour(this.seconds.oldestTime + 1),
    );
    return due === Infinity ? undefined : due;
  }

  /** Takes each sighting once, and gives what it completes. */
  see(sighting: Sighting<Cause>): Cause[] {
    switch (this.pattern.kind) {
      case 'then':
        return causesOf(this.seeThen(sighting));
      case 'times':
        return causesOf(this.seeTimes({ ...sighting }, this.pattern.count - 1));
      case 'without':
        this.seeWithout(sighting);
        return [];
    }
  }

  /** Promises that no sighting with a time before `clock` is still to come, and gives what went unanswered. */
  advance(clock: number): Cause[] {
    this.seconds.takeOlderThan(clock);
    const lapsed = this.firsts.takeOlderThan(clock - this.within);
    return this.pattern.kind === 'without' ? causesOf(lapsed) : [];
  }

  private seeThen(sighting: Sighting<Cause>): Sighting<Cause>[] {
    if (sighting.role === 'first') {
      this.firsts.add(sighting);
      return this.seconds.take(this.seconds.near(sighting, 'after', this.within));
    }
    if (this.firsts.near(sighting, 'before', this.within, 1).length > 0) return [sighting];
    this.seconds.add(sighting);
    return [];
  }

  private seeWithout(sighting: Sighting<Cause>): void {
    if (sighting.role === 'second') {
      this.seconds.add(sighting);
      this.firsts.take(this.firsts.near(sighting, 'before', this.within));
    } else if (this.seconds.near(sighting, 'after', this.within, 1).length === 0) {
      this.firsts.add(sighting);
    }
  }

  /** One that comes late can complete the next `needed` as well as itself. */
  private seeTimes(seen: Seen<Cause>, needed: number): Sighting<Cause>[] {
    const before = this.firsts.near(seen, 'before', this.within, needed).toReversed();
    const run = [...before, seen, ...this.firsts.near(seen, 'after', this.within, needed)];
    this.firsts.add(seen);
    const completed = run.filter((last, index) => {
      const first = index >= needed ? run[index - needed] : undefined;
      return !last.told && first !== undefined && timeOf(last) - timeOf(first) <= this.within;
    });
    for (const last of completed) last.told = true;
    return completed;
  }
}
