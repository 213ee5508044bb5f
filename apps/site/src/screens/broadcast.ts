import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import type { Event, Pulse, Screen } from '@roomlog/contracts';
import { MINUTE, roomsOf } from '@roomlog/domain';
import { Outlets, type Outlet } from '@roomlog/streaming';
import { DirectoryView } from '../directory/directory-view.js';
import { Link } from '../link/link.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Displays } from './displays.js';

const PULSE_EVERY = 10_000;
/** So that a display always reaches a day ahead. */
const RENEW_EVERY = 30 * MINUTE;
/** Between rounds, so that an import does not word a lobby board for each of its rows. */
const REST = 250;

interface Watcher {
  readonly screen: Screen;
  readonly outlet: Outlet;
  shown?: string;
  shownAt: number;
}

const frame = (event: string, json: string): string => `event: ${event}\ndata: ${json}\n\n`;

/** Sends each screen its whole display whenever that changes, so there is nothing to resume after a power cut. */
@Injectable()
export class Broadcast implements Projection {
  readonly #outlets = new Outlets();
  readonly #watchers = new Set<Watcher>();
  /** The places that have news. */
  readonly #touched = new Set<string>();
  #isTelling = false;
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(
    replica: Replica,
    private readonly directory: DirectoryView,
    private readonly displays: Displays,
    private readonly link: Link,
  ) {
    replica.project(this);
  }

  add(screen: Screen, response: ServerResponse): void {
    const watcher = { screen, outlet: this.#outlets.open(response), shownAt: 0 };
    if (this.#stopped || response.destroyed) return watcher.outlet.end();
    this.#watchers.add(watcher);
    watcher.outlet.onClose(() => this.#watchers.delete(watcher));
    watcher.outlet.write(this.#pulse());
    this.#timer ??= setInterval(() => this.#beat(), PULSE_EVERY).unref();
    this.#tellSoon();
  }

  fold({ events }: Folded): void {
    if (this.#watchers.size === 0) return;
    for (const event of events) for (const place of placesOf(event)) this.#touched.add(place);
    if (this.#touched.size > 0) this.#tellSoon();
  }

  stop(): void {
    this.#stopped = true;
    clearInterval(this.#timer);
    this.#outlets.endAll();
  }

  #beat(): void {
    const pulse = this.#pulse();
    for (const { outlet } of this.#watchers) outlet.write(pulse);
    this.#tellSoon();
  }

  #pulse(): string {
    const { isCutOff, inStepAt } = this.link;
    const pulse: Pulse = {
      now: new Date().toISOString(),
      cutOffSince: isCutOff ? new Date(inStepAt).toISOString() : undefined,
    };
    return frame('pulse', JSON.stringify(pulse));
  }

  #tellSoon(): void {
    if (this.#isTelling) return;
    this.#isTelling = true;
    setImmediate(() => void this.#tellAll());
  }

  async #tellAll(): Promise<void> {
    for (let due; !this.#stopped && (due = this.#takeDue()).length > 0; await sleep(REST, undefined, { ref: false }))
      for (const watcher of due) await this.#tell(watcher);
    this.#isTelling = false;
  }

  #takeDue(): Watcher[] {
    const { rooms } = this.directory.state;
    const due = [...this.#watchers].filter(({ screen: { hotelId, roomId }, shownAt }) => {
      const places = roomId ? roomsOf({ roomId, sections: rooms.get(roomId)?.sections }) : [`/${hotelId}`];
      return Date.now() - shownAt > RENEW_EVERY || [EVERYWHERE, ...places].some((place) => this.#touched.has(place));
    });
    this.#touched.clear();
    return due;
  }

  async #tell(watcher: Watcher): Promise<void> {
    const { screen, outlet } = watcher;
    watcher.shownAt = Date.now();
    try {
      if (this.directory.state.screens.get(screen.id)?.revoked) return outlet.end();
      const json = JSON.stringify(await this.displays.of(screen));
      if (json !== watcher.shown) outlet.write(frame('display', json));
      watcher.shown = json;
    } catch (error) {
      if (!this.#stopped) new Logger('Screens').warn(`Could not word ${screen.id}: ${String(error)}`);
      outlet.end();
    }
  }
}

const EVERYWHERE = '*';

/** A hotel goes by a slash and its id, which no room has. */
function placesOf(event: Event): string[] {
  if ('booking' in event) {
    const { booking, was } = event;
    return [`/${booking.hotelId}`, ...roomsOf(booking), ...roomsOf({ ...was, roomId: was?.roomId ?? booking.roomId })];
  }
  const isGeneral = ['room', 'hotel', 'floor', 'screen'].some((subject) => subject in event);
  return isGeneral || event.type === 'ValuesErased' ? [EVERYWHERE] : [];
}
