import type { Feed } from './feed.js';
import { Line } from './line.js';
import type { KafkaSettings } from './settings.js';
import { fetchExchange } from './wire/fetch.js';

/** It delays no record and no read. It only sets how soon a hung broker is noticed, and the cost of idling. */
const POLL_MS = 1_000;
const SPARE_LINES = 8;

/** The offset asked of each partition. A request cannot name a partition twice. */
type Poll = Map<Feed, number>;

/**
 * Fetches from one broker. Normally one long poll, the main one, serves every read. It cannot be amended, so a read
 * that it does not cover (new, behind the others, or full when it began) gets a side poll on another connection at
 * once, and joins the main poll when that next goes out.
 */
export class Fetcher {
  #main: Poll | undefined;
  readonly #sides = new Set<Poll>();
  readonly #lines = new Set<Line>();
  readonly #spare: Line[] = [];
  #turn = 0;

  constructor(
    private readonly address: string,
    private readonly settings: KafkaSettings,
    private readonly onAnswered: () => void,
  ) {}

  /** Sees to it that every offset that the feeds want is being fetched. */
  serve(feeds: readonly Feed[]): void {
    if (!this.#main) {
      // It takes over from side polls that are idle, but leaves those that are bringing records.
      this.#main = choose(feeds, (feed, offset) => offset >= feed.knownEnd || !this.#onSide(feed, offset));
      if (this.#main) void this.#run(this.#main);
    }
    for (;;) {
      const side = choose(feeds, (feed, offset) => !this.#onMain(feed, offset) && !this.#onSide(feed, offset));
      if (!side) return;
      this.#sides.add(side);
      void this.#run(side);
    }
  }

  close(): void {
    for (const line of this.#lines) line.close();
  }

  /** A poll for an earlier offset, that is known to hold records, is about to return. */
  #onMain(feed: Feed, offset: number): boolean {
    const asked = this.#main?.get(feed);
    return asked !== undefined && (asked === offset || (asked < offset && offset <= feed.knownEnd));
  }

  #onSide(feed: Feed, offset: number): boolean {
    for (const side of this.#sides) if (side.get(feed) === offset) return true;
    return false;
  }

  async #run(poll: Poll): Promise<void> {
    const line = this.#spare.pop() ?? new Line(this.address, this.settings);
    this.#lines.add(line);
    const wanted = [...poll].map(([{ topic, partition }, offset]) => ({ topic, partition, offset }));
    // Only the first partition with records may exceed the size limits, so each takes its turn in front.
    wanted.push(...wanted.splice(0, this.#turn++ % wanted.length));
    try {
      const { places } = await line.send(fetchExchange(wanted, POLL_MS), POLL_MS);
      for (const [feed, offset] of poll) feed.receive(offset, places.get(feed.key));
    } catch (error) {
      for (const feed of poll.keys()) feed.failed(error);
    }

    if (this.#spare.length < SPARE_LINES) {
      this.#spare.push(line);
    } else {
      line.close();
      this.#lines.delete(line);
    }
    if (poll === this.#main) this.#main = undefined;
    this.#sides.delete(poll);
    this.onAnswered();
  }
}

function choose(feeds: readonly Feed[], eligible: (feed: Feed, offset: number) => boolean): Poll | undefined {
  let poll: Poll | undefined;
  for (const feed of feeds) {
    const offset = feed.wanted().find((wanted) => eligible(feed, wanted));
    if (offset !== undefined) (poll ??= new Map()).set(feed, offset);
  }
  return poll;
}
