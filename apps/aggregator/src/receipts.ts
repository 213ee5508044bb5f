import type { Message } from '@roomlog/contracts';

/** Well within the time after which a commit is sent again. */
const GATHER_FOR = 200;

/** Nobody waits for a `Committed`, and each costs its coordinator a decision. So those for one partition go together. */
export class Receipts {
  readonly #gathered = new Map<number, { from: Message['from']; tickets: number[] }>();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly send: (messages: Message[]) => void) {}

  /** Whether the message is one, and so has been taken. */
  take({ from, to, body }: Message): boolean {
    if (body.type !== 'Committed') return false;
    const tickets = this.#gathered.get(to)?.tickets ?? [];
    tickets.push(...body.tickets);
    this.#gathered.set(to, { from, tickets });
    this.#timer ??= setTimeout(() => this.flush(), GATHER_FOR);
    return true;
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.send(
      Array.from(this.#gathered, ([to, { from, tickets }]) => ({ from, to, body: { type: 'Committed', tickets } })),
    );
    this.#gathered.clear();
  }
}
