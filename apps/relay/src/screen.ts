import type { ServerResponse } from 'node:http';
import { HEARTBEAT, frameOf, type Cursor, type Frame, type Outlet, type Wish } from '@roomlog/streaming';
import type { Pass } from './door.js';
import type { Refusal } from './refusal.js';

/** One open stream at the relay: a screen's, or a child relay's. It is told nothing twice, however a link is rewound. */
export class Screen {
  /** The head that its headers named, until it is told that it has got there. */
  #promised: Cursor | undefined;
  /** Events do not count: a child relay has screens that want none of them, and that need its heartbeats. */
  #beatAt = 0;

  /** @param told what it has had apart from its present link. It is missing until a new stream has begun. */
  constructor(
    private readonly response: ServerResponse,
    readonly outlet: Outlet,
    readonly pass: Pass,
    readonly wishes: readonly Wish[],
    public told: Cursor | undefined,
  ) {}

  /** Sends the headers, unless they have gone. From here on it misses nothing. */
  begin(head: Cursor): void {
    if (this.response.headersSent) return;
    this.told ??= head;
    this.#promised = this.told.lagBehind(head) > 0 ? head : undefined;
    this.#beatAt = performance.now();
    this.outlet.begin(this.told, head);
  }

  /** A stream that has begun waits instead. */
  refuse(refusal: Refusal): void {
    if (!this.response.headersSent) refusal.sendTo(this.response);
  }

  /** @param text the frame as it came, which suits every screen that is not ahead of the link */
  tell({ cursor, event }: Frame, text: string): void {
    if (this.told?.hasTold(cursor)) return;
    const id = this.#idAt(cursor);
    this.outlet.queue(id === cursor ? text : frameOf(id, event));
  }

  /** Passes a heartbeat on. Each change of the link brings some, which only a screen that waited for it needs. */
  beat(cursor: Cursor): void {
    const id = this.#idAt(cursor);
    const hasArrived = this.#promised !== undefined && id.lagBehind(this.#promised) === 0;
    if (hasArrived) this.#promised = undefined;
    else if (performance.now() - this.#beatAt <= HEARTBEAT / 3) return;
    this.#beatAt = performance.now();
    this.outlet.queue(frameOf(id));
  }

  /** Its link has ended, and had been read this far. */
  leave(cursor: Cursor): void {
    this.told = this.#idAt(cursor);
  }

  #idAt(cursor: Cursor): Cursor {
    return this.told ? cursor.union(this.told) : cursor;
  }
}
