import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { Cursor } from './cursor.js';
import { frameOf } from './frames.js';
import type { Outlets } from './outlets.js';

export const STREAM_HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  'cache-control': 'no-store',
  // Tells nginx not to gather events.
  'x-accel-buffering': 'no',
};

/** Frames that may still be being worded, and what was queued behind them. */
interface Place {
  frames?: string;
  behind: string;
}

/** The writing end of one stream. */
export class Outlet {
  #queued = '';
  #held: string | undefined;
  readonly #awaited: Place[] = [];
  #delayed = 0;

  constructor(
    private readonly response: ServerResponse,
    private readonly all: Outlets,
  ) {}

  get closed(): boolean {
    return this.response.destroyed || this.response.writableEnded;
  }

  get unread(): number {
    return this.response.destroyed ? 0 : this.response.writableLength + this.#delayed + (this.#held?.length ?? 0);
  }

  onClose(listener: () => void): void {
    this.response.on('close', listener);
  }

  /** @param head where what was missed ends, and live events begin */
  begin(from: Cursor, head: Cursor, headers?: OutgoingHttpHeaders): void {
    this.response.writeHead(200, { ...STREAM_HEADERS, 'roomlog-position': head.whole.toString(), ...headers });
    this.write(`retry: 1000\n${frameOf(from)}`);
  }

  /** For the next flush. */
  queue(frames: string): void {
    const awaited = this.#awaited.at(-1);
    if (!awaited) {
      if (!this.#queued) this.all.noteQueued(this);
      this.#queued += frames;
    } else if (this.#hasRoomFor(frames)) {
      awaited.behind += frames;
      this.#delayed += frames.length;
    }
  }

  /** Keeps their place, so that only this stream waits for them. If they never come, it ends rather than leave a gap. */
  async queueLater(coming: Promise<string>): Promise<void> {
    const place: Place = { behind: '' };
    this.#awaited.push(place);
    try {
      place.frames = await coming;
    } catch {
      return this.end();
    }
    for (let [first] = this.#awaited; first?.frames !== undefined; [first] = this.#awaited) {
      this.#awaited.shift();
      this.#queued += first.frames + first.behind;
      this.#delayed -= first.behind.length;
    }
    this.flush();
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
