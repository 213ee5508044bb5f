/** Milliseconds of a turn of the event loop in which new requests start at once, and in which waiting ones are started. */
const FOR_NEW = 25;
const FOR_WAITING = 5;
/** Milliseconds for which waiting requests give way to new connections. */
const FOR_CONNECTIONS = 50;

/**
 * Keeps the turns of the event loop short. Much of a request's work never yields, so without this an overload would pile up
 * unseen in the sockets, where nothing can refuse it or let another caller past.
 */
export class Pacer {
  #turnBegan: number | undefined;
  #isDue = false;
  /** Connections of this turn and the last. */
  #newcomers = 0;
  #lastRound = performance.now();

  /** @param startNext says whether there was one to start */
  constructor(private readonly startNext: () => boolean) {}

  get hasTime(): boolean {
    const now = performance.now();
    if (this.#turnBegan === undefined) {
      this.#turnBegan = now;
      setImmediate(() => (this.#turnBegan = undefined));
    }
    return now - this.#turnBegan < FOR_NEW && this.#newcomers === 0;
  }

  /** Node accepts one connection in a turn. So the turns stay empty while more come, or they would queue in the kernel. */
  noteConnection(): void {
    this.#newcomers += 1;
    setImmediate(() => setImmediate(() => (this.#newcomers -= 1)));
  }

  wake(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    setImmediate(() => void this.#round());
  }

  async #round(): Promise<void> {
    const began = performance.now();
    const givesWay = this.#newcomers > 0 && began - this.#lastRound < FOR_CONNECTIONS;
    let mayBeMore = true;
    if (!givesWay) {
      while (performance.now() - began < FOR_WAITING && (mayBeMore = this.startNext()))
        // Lets the handler run, so that its time counts.
        await new Promise((resolve) => process.nextTick(resolve));
      this.#lastRound = performance.now();
    }
    this.#isDue = false;
    if (mayBeMore) this.wake();
  }
}
