import type { Filter } from '@roomlog/contracts';
import { compile, covers, type Conditions } from '@roomlog/matching';
import { Cursor, readFrames, type Frame, type Wish } from '@roomlog/streaming';
import type { Dispatcher } from 'undici';
import type { Account } from './account.js';
import { queryOf } from './covering.js';
import { refusalIn, type Upstream } from './upstream.js';

/** Opens streams at the parent, as the relay's own user. */
export class Links {
  constructor(
    private readonly upstream: Upstream,
    private readonly account: Account,
    private readonly silence: number,
  ) {}

  async open(filters: readonly Filter[], from: Cursor | undefined): Promise<Link> {
    let response = await this.#request(filters, from);
    if (response.statusCode === 401) {
      await response.body.dump();
      this.account.forget();
      response = await this.#request(filters, from);
    }
    const { statusCode: status, headers, body } = response;
    const head = status === 200 && Cursor.parse(String(headers['roomlog-position']));
    if (head) return new Link(filters, from ?? head, head, body);
    if (status === 200) await body.dump({ limit: 1 });
    throw refusalIn({ status, text: status === 200 ? '' : await body.text() });
  }

  async #request(filters: readonly Filter[], from: Cursor | undefined): Promise<Dispatcher.ResponseData> {
    return this.upstream.send({
      method: 'GET',
      path: `/stream?${queryOf(filters)}`,
      headers: { authorization: `Bearer ${await this.account.token()}`, 'last-event-id': from?.toString() },
      bodyTimeout: this.silence,
    });
  }
}

/** One stream from the parent. */
export class Link {
  readonly openedAt = performance.now();
  readonly #conditions: readonly Conditions[];
  #closed = false;

  /**
   * @param cursor how far it has been read
   * @param head where the parent stood when it opened
   */
  constructor(
    readonly filters: readonly Filter[],
    public cursor: Cursor,
    readonly head: Cursor,
    private readonly body: Dispatcher.ResponseData['body'],
  ) {
    this.#conditions = filters.map((filter) => compile(filter));
    // `read` reports it, if anyone is reading.
    body.on('error', () => {});
  }

  get isCaughtUp(): boolean {
    return this.cursor.lagBehind(this.head) === 0;
  }

  /** The furthest that the parent is known to be. */
  get present(): Cursor {
    return this.cursor.whole.union(this.head);
  }

  carries(wishes: readonly Wish[]): boolean {
    return wishes.every(({ conditions }) => this.#conditions.some((wide) => covers(wide, conditions)));
  }

  /**
   * Resolves once it is closed from this end, and otherwise rejects.
   * @param pause is awaited after the frames that came together
   */
  async read(take: (frame: Frame) => void, pause: () => Promise<void>): Promise<void> {
    try {
      for await (const frames of readFrames(this.body)) {
        for (const frame of frames) {
          take(frame);
          this.cursor = frame.cursor;
        }
        await pause();
      }
      throw new Error('it ended the stream');
    } catch (error) {
      if (!this.#closed) throw error;
    }
  }

  close(): void {
    this.#closed = true;
    this.body.destroy();
  }
}
