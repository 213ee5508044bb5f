import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { Cursor } from './cursor.js';
import { frameOf } from './frames.js';
import type { Outlets } from './outlets.js';

/** The writing end of one stream. */
export class Outlet {
  #queued = '';
  #held: string | undefined;

  constructor(
    private readonly response: ServerResponse,
    private readonly all: Outlets,
  ) {}

  get closed(): boolean {
    return this.response.destroyed || this.response.writableEnded;
  }

  get unread(): number {
    return this.response.destroyed ? 0 : this.response.writableLength + (this.#held?.length ?? 0);
  }

  onClose(listener: () => void): void {
    this.response.on('close', listener);
  }

  /** @param head where what was missed ends, and live events begin */
  begin(from: Cursor, head: Cursor, headers?: OutgoingHttpHeaders): void {
    this.response.writeHead(200, {
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-store',
      'roomlog-position': head.whole.toString(),
      // Tells nginx not to gather events.
      'x-accel-buffering': 'no',
      ...headers,
    });
    this.write(`retry: 1000\n${frameOf(from)}`);
  }

  /** For the next flush. */
  queue(frames: string): void {
    if (!this.#queued) this.all.noteQueued(this);
    this.#queued += frames;
  }

  /** Gives the length of what was queued. */
  flush(): number {
    const frames = this.#queued;
    this.#queued = '';
    if (this.#held === undefined) this.write(frames);
    else if (this.#hasRoomFor(frames)) this.#held += frames;
    return frames.length;
  }

  /** At once, and ahead of what is queued or held. */
  write(frames: string): void {
    // Of a string that has to wait, Node would keep a copy as well.
    if (frames && this.#hasRoomFor(frames)) this.response.write(Buffer.from(frames));
  }

  /** Keeps what is flushed back until `release`. */
  hold(): void {
    this.#held = '';
  }

  release(): void {
    const held = this.#held ?? '';
    this.#held = undefined;
    this.write(held);
  }

  /** Resolves when the reader can take more or has gone, or with false when patience runs out. */
  drained(patience?: number): Promise<boolean> {
    const { response } = this;
    if (this.closed || !response.writableNeedDrain) return Promise.resolve(true);
    return new Promise((resolve) => {
      const settle = (inTime: boolean): void => {
        clearTimeout(timer);
        response.off('drain', onTime).off('close', onTime);
        resolve(inTime);
      };
      const onTime = (): void => settle(true);
      const timer = patience === undefined ? undefined : setTimeout(settle, patience, false);
      response.on('drain', onTime).on('close', onTime);
    });
  }

  end(): void {
    // Without its headers, it would pass for a stream that had nothing to tell.
    if (this.response.headersSent) this.response.end();
    else this.cut();
  }

  cut(): void {
    this.#held &&= '';
    this.response.destroy();
  }

  #hasRoomFor({ length }: string): boolean {
    if (this.closed) return false;
    if (this.unread > this.all.limits.each) this.cut();
    else this.all.noteUnread(length);
    return !this.closed;
  }
}
