import { Injectable } from '@nestjs/common';
import { Cursor, HEARTBEAT, Outlets } from '@roomlog/streaming';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import { Positions } from '../replica/positions.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { subjectOf } from './dispatch.js';
import { Lane } from './lane.js';
import type { Subscriber } from './subscriber.js';
import { Teller } from './teller.js';

/** Pushes each event, as it is folded, to the open streams that want it and may see it. */
@Injectable()
export class Notifier implements Projection {
  readonly outlets = new Outlets();
  readonly #plain: Lane;
  /** An inbox's news is looked up, and can wait for another partition. Other streams do not wait with it. */
  readonly #withInbox: Lane;
  readonly #heartbeat = setInterval(() => void this.#beatIfInTouch(), HEARTBEAT).unref();
  #checkDue = false;
  #stopped = false;
  #inTouch = true;

  constructor(
    private readonly replica: Replica,
    private readonly positions: Positions,
    private readonly directory: DirectoryView,
    private readonly teller: Teller,
  ) {
    this.#plain = new Lane(teller, this.outlets);
    this.#withInbox = new Lane(teller, this.outlets);
    replica.project(this);
  }

  /** How far this site has folded. */
  head(marks?: Cursor['marks']): Cursor {
    return new Cursor(this.directory.state.log?.id ?? '', [...this.replica.numbers], marks);
  }

  /** A site that is cut off from the log has no news to give, and its silence would pass for a quiet day. */
  async requireInTouch(): Promise<void> {
    this.#inTouch ||= await this.positions.isInTouch();
    if (!this.#inTouch) throw new Problem(503, 'site-behind', 'This site cannot reach the log. Try another site.');
  }

  /** It gets everything that is folded from this moment on, until it closes. */
  add(subscriber: Subscriber): void {
    if (this.#stopped) return subscriber.outlet.end();
    const { subscribers } = subscriber.wantsInbox ? this.#withInbox : this.#plain;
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
      if (!subject) return;
      const dispatch = { id: this.head(new Map([[partition, index]])), ...subject };
      if (subject.news) this.#plain.enqueue(dispatch);
      this.#withInbox.enqueue(dispatch);
    });
  }

  get #isIdle(): boolean {
    return this.#plain.subscribers.size + this.#withInbox.subscribers.size === 0;
  }

  /** So that a revoked stream ends at once. It runs when the whole batch is folded. */
  #checkSessions(): void {
    if (this.#checkDue) return;
    this.#checkDue = true;
    queueMicrotask(() => {
      this.#checkDue = false;
      for (const subscriber of [...this.#plain.subscribers, ...this.#withInbox.subscribers])
        this.teller.callerOf(subscriber);
    });
  }

  async #beatIfInTouch(): Promise<void> {
    if (this.#isIdle) return;
    this.#inTouch = await this.positions.isInTouch();
    if (!this.#inTouch) return this.outlets.endAll();
    for (const lane of [this.#plain, this.#withInbox]) lane.enqueue({ id: this.head() });
  }
}
