import { Logger } from '@nestjs/common';
import type { Outlets } from '@roomlog/streaming';
import type { Dispatch } from './dispatch.js';
import { Subscribers } from './subscriber.js';
import type { Deliver, Teller } from './teller.js';

/** Bounds what is queued for all streams between two flushes. */
const AT_ONCE = 200;
/** Beyond this the site folds faster than it can tell, and the streams had better resume at their own pace. */
const MAX_QUEUED = 100_000;

/** What was queued before a stream opened is not for it. */
const deliverLive: Deliver = ({ outlet, head }, frame, id) => {
  if (id.marks.size > 0 ? head.hasTold(id) : !id.includes(head)) return;
  if (typeof frame === 'string') outlet.queue(frame);
  else void outlet.queueLater(frame);
};

/** Takes live events to the open streams, in order. */
export class Lane {
  readonly subscribers = new Subscribers();
  #queue: Dispatch[] = [];
  #sending = false;

  constructor(
    private readonly teller: Teller,
    private readonly outlets: Outlets,
  ) {}

  enqueue(dispatch: Dispatch): void {
    if (this.subscribers.size === 0) return;
    if (this.#queue.push(dispatch) > MAX_QUEUED) return this.#giveUp('they are too far behind');
    if (this.#sending) return;
    this.#sending = true;
    // After the rest of the batch is folded, so that each stream gets one write for all of it.
    queueMicrotask(() => void this.#send());
  }

  async #send(): Promise<void> {
    while (this.#queue.length > 0) {
      try {
        await this.teller.tell(this.#queue.splice(0, AT_ONCE), this.subscribers, deliverLive);
        await this.outlets.flush();
      } catch (error) {
        this.#giveUp(String(error));
      }
    }
    this.#sending = false;
  }

  /** Going on would leave a gap. They resume from their last ids. */
  #giveUp(why: string): void {
    new Logger('Stream').error(`Ending the open streams: ${why}`);
    this.#queue = [];
    for (const { outlet } of this.subscribers) outlet.end();
  }
}
