import { setTimeout as sleep } from 'node:timers/promises';
import { Turns, type Cursor, type Outlets } from '@roomlog/streaming';
import { Audience } from './audience.js';
import { coveringFilters } from './covering.js';
import type { Links } from './link.js';
import type { Screen } from './screen.js';

const LINKS_AT_ONCE = 8;
/** A reader that stalls for longer gives its link up to the next. */
const STALL = 1000;
const AFTER_FAILURE = 1000;

/** Brings screens that are far behind up to date, each on a link of its own, so that they hold nobody else up. */
export class Stragglers {
  readonly #turns = new Turns(LINKS_AT_ONCE);

  /** @param present where the relay's own link is */
  constructor(
    private readonly links: Links,
    private readonly outlets: Outlets,
    private readonly present: () => Cursor | undefined,
    private readonly maxRewind: number,
  ) {}

  isFarBehind(told: Cursor | undefined): boolean {
    const present = this.present();
    return told !== undefined && present !== undefined && told.lagBehind(present) > this.maxRewind;
  }

  /** Resolves once the screen is near, or gone. */
  async catchUp(screen: Screen): Promise<void> {
    while (!screen.outlet.closed && this.isFarBehind(screen.told)) {
      await this.#turns.take(() => this.#stint(screen)).catch(() => sleep(AFTER_FAILURE));
      await screen.outlet.drained();
    }
  }

  async #stint(screen: Screen): Promise<void> {
    const { outlet, told, wishes } = screen;
    const present = this.present();
    if (outlet.closed || !told || !present) return;
    // Never from beyond the present: the parent would wait for whatever a screen's id claims.
    const link = await this.links.open(coveringFilters(wishes.map(({ filter }) => filter)), told.intersection(present));
    const audience = new Audience();
    audience.add(screen);
    const pause = async (): Promise<void> => {
      await this.outlets.flush();
      if (!(await outlet.drained(STALL)) || outlet.closed || !this.isFarBehind(link.cursor)) link.close();
    };
    await link.read((frame) => audience.tell(frame), pause).finally(() => screen.leave(link.cursor));
  }
}
