import type { ServerResponse } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Outlet } from './outlet.js';

const MB = 1024 * 1024;

/** How much may wait for readers. Whoever is cut off for it resumes from its last id. */
export interface UnreadLimits {
  readonly each: number;
  readonly all: number;
}

/** After so much the sockets get a turn, or a burst to many good readers would pass for a backlog. */
const BURST = MB;

/** The writing ends of a server's streams, which share one budget of memory. */
export class Outlets {
  readonly #open = new Set<Outlet>();
  readonly #due = new Set<Outlet>();
  /** At least what is unread: it rises with each write, and falls only by a count. */
  #unread = 0;

  constructor(readonly limits: UnreadLimits = { each: 8 * MB, all: 64 * MB }) {}

  open(response: ServerResponse): Outlet {
    const outlet = new Outlet(response, this);
    this.#open.add(outlet);
    outlet.onClose(() => this.#open.delete(outlet));
    return outlet;
  }

  /** Sends what was queued, in one write for each stream. */
  async flush(): Promise<void> {
    let burst = 0;
    for (const outlet of this.#due) {
      this.#due.delete(outlet);
      burst += outlet.flush();
      if (burst < BURST) continue;
      burst = 0;
      await nextTurn();
    }
  }

  endAll(): void {
    for (const outlet of this.#open) outlet.end();
  }

  noteQueued(outlet: Outlet): void {
    this.#due.add(outlet);
  }

  /** Over the budget, those who are furthest behind go, until a quarter of it is free. */
  noteUnread(length: number): void {
    this.#unread += length;
    if (this.#unread <= this.limits.all) return;
    const behind = [...this.#open].filter(({ unread }) => unread > 0).toSorted((a, b) => b.unread - a.unread);
    this.#unread = behind.reduce((sum, { unread }) => sum + unread, 0);
    for (const outlet of behind) {
      if (this.#unread <= this.limits.all * 0.75) break;
      this.#unread -= outlet.unread;
      outlet.cut();
    }
  }
}
