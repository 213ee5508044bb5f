import { Injectable } from '@nestjs/common';
import { Cursor, HEARTBEAT, Outlets } from '@roomlog/streaming';
import { DirectoryView } from '../directory/directory-view.js';
import { Link } from '../link/link.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { subjectOf } from './dispatch.js';
import { Lane } from './lane.js';
import type { Subscriber } from './subscriber.js';
import { Teller } from './teller.js';

/** Pushes each event, as it is folded, to the open streams that want it and may see it. */
@Injectable()
export class Notifier implements Projection {
  readonly outlets = new Outlets();
  readonly #lane: Lane;
  readonly #heartbeat = setInterval(() => this.#beat(), HEARTBEAT).unref();
  #checkDue = false;
  #stopped = false;

  constructor(
    private readonly replica: Replica,
    private readonly link: Link,
    private readonly directory: DirectoryView,
    private readonly teller: Teller,
  ) {
    this.#lane = new Lane(teller, this.outlets);
    replica.project(this);
    link.onCut(() => this.outlets.endAll());
  }

  /** How far this site has folded. */
  head(marks?: Cursor['marks']): Cursor {
    return new Cursor(this.directory.state.log?.id ?? '', [...this.replica.numbers], marks);
  }

  /** A site that is cut off from the log has no news to give, and its silence would pass for a quiet day. */
  requireInTouch(): void {
    this.link.requireUp('so it has no news');
  }

  /** It gets everything that is folded from this moment on, until it closes. */
  add(subscriber: Subscriber): void {
    if (this.#stopped || this.link.isCutOff) return subscriber.outlet.end();
    const { subscribers } = this.#lane;
    subscribers.add(subscriber);
    subscriber.outlet.onClose(() => subscribers.remove(subscriber));
  }

  stop(): void {
    this.#stopped = true;
    clearInterval(this.#heartbeat);
    this.outlets.endAll();
  }

  fold({ partition, decision, events, stored }: Folded): void {
    if (this.#isIdle) return;
    events.forEach((event, index) => {
      if ('user' in event || event.type === 'SessionEnded') this.#checkSessions();
      const subject = subjectOf(event, decision, stored);
      if (subject) this.#lane.enqueue({ id: this.head(new Map([[partition, index]])), ...subject });
    });
  }

  get #isIdle(): boolean {
    return this.#lane.subscribers.size === 0;
  }

  /** So that a revoked stream ends at once. It runs when the whole batch is folded. */
  #checkSessions(): void {
    if (this.#checkDue) return;
    this.#checkDue = true;
    queueMicrotask(() => {
      this.#checkDue = false;
      for (const subscriber of this.#lane.subscribers) this.teller.callerOf(subscriber);
    });
  }

  #beat(): void {
    if (!this.#isIdle) this.#lane.enqueue({ id: this.head() });
  }
}
