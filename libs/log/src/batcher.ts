interface Queued<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

/** One run at a time, for everything that arrived during the last: group commit, for any slow call. */
export class Batcher<Item, Result> {
  #queue: Queued<Item, Result>[] = [];
  #running: Promise<void> | undefined;

  /**
   * @param run gives a result for each item, in order. If it rejects, all of them fail.
   * @param most items in one run. The rest wait for the next.
   */
  constructor(
    private readonly run: (items: Item[]) => Promise<readonly Result[]>,
    private readonly most = Infinity,
  ) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#queue.push({ item, resolve, reject });
      this.#running ??= this.#work();
    });
  }

  async drained(): Promise<void> {
    await this.#running;
  }

  async #work(): Promise<void> {
    while (this.#queue.length > 0) {
      // Lets the rest of this turn of the event loop join the batch.
      await new Promise(setImmediate);
      const batch = this.#queue.splice(0, this.most);
      try {
        const results = await this.run(batch.map(({ item }) => item));
        results.forEach((result, index) => batch[index]?.resolve(result));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.#running = undefined;
  }
}
