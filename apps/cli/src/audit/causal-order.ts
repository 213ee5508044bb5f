import { CHAIN_START, followChain, type ChainPosition, type Link, type LogClient } from '@roomlog/log';

/** One partition's decisions, up to an offset that can be moved on. */
class Lane {
  position: ChainPosition = CHAIN_START;
  end = 0;
  #links: readonly Link[] = [];
  #next = 0;
  #batches: AsyncIterator<{ links: readonly Link[]; position: ChainPosition }> | undefined;

  constructor(
    public log: LogClient,
    readonly partition: number,
    private readonly signal: AbortSignal,
  ) {}

  get head(): Link | undefined {
    return this.#links[this.#next];
  }

  /** The number of the last decision that was given. */
  get given(): number {
    return this.head ? this.head.decision.n - 1 : this.position.number;
  }

  drop(): void {
    this.#next += 1;
  }

  async fill(): Promise<void> {
    while (!this.head && !this.signal.aborted && (this.#batches || this.position.nextOffset < this.end)) {
      const { log, partition, signal, position, end } = this;
      this.#batches ??= followChain(log, partition, signal, position, end)[Symbol.asyncIterator]();
      const batch = await this.#batches.next();
      if (batch.done) this.#batches = undefined;
      else [this.#links, this.#next, this.position] = [batch.value.links, 0, batch.value.position];
    }
  }

  async close(): Promise<void> {
    await this.#batches?.return?.();
  }
}

/**
 * Merges the partitions by broker time, keeping each one's own order, and a message after the decision that sent it.
 * @param more asked at the end of the log: the log in which to look for more, if any
 */
export async function* oldestFirst(
  log: LogClient,
  more?: () => Promise<LogClient | undefined>,
): AsyncIterable<[partition: number, Link]> {
  const ended = new AbortController();
  const lanes = Array.from({ length: log.partitions }, (_, partition) => new Lane(log, partition, ended.signal));
  const refill = async (some: readonly Lane[], view: LogClient): Promise<void> => {
    const bounds = await view.bounds('events');
    for (const lane of some) [lane.log, lane.end] = [view, bounds[lane.partition]?.end ?? 0];
    await Promise.all(some.map((lane) => lane.fill()));
  };
  /** The lane that must give something first. */
  const causeOf = ({ head, partition }: Lane): Lane | undefined => {
    const from = head?.decision.message?.from;
    const sender = from && from.partition !== partition ? lanes[from.partition] : undefined;
    return from && sender && sender.given < from.decision ? sender : undefined;
  };

  try {
    for (let view: LogClient | undefined = log; view; view = await more?.()) {
      await refill(lanes, view);
      for (;;) {
        const waiting = lanes.filter(({ head }) => head);
        // Any producer can name a sender, so all may seem to wait for each other.
        const lane = earliestOf(waiting.filter((each) => !causeOf(each)?.head)) ?? earliestOf(waiting);
        if (!lane?.head) break;
        const sender = causeOf(lane);
        // The cause can have been written since its partition's end was read.
        if (sender && !sender.head) {
          await refill([sender], view);
          if (sender.head) continue;
        }
        yield [lane.partition, lane.head];
        lane.drop();
        if (!lane.head) await lane.fill();
      }
    }
  } finally {
    ended.abort();
    await Promise.allSettled(lanes.map((lane) => lane.close()));
  }
}

function earliestOf(lanes: readonly Lane[]): Lane | undefined {
  const times = lanes.map(({ head }) => head?.decision.at ?? Infinity);
  return lanes[times.indexOf(Math.min(...times))];
}
