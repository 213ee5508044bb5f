import { randomBytes } from 'node:crypto';
import { type SiteClient, SiteError } from './site-client.js';

const ROOMS_AT_ONCE = 64;

export const roomIdOf = (hotelId: string, number: number): string => `${hotelId}-${number}`;

/** The hotel, room type and rooms that one load makes for itself. Their ids are random, so none can be a real one's. */
export class Venue {
  readonly id = `load-${randomBytes(6).toString('hex')}`;
  readonly roomIds: string[] = [];
  /** Paths of the hotel and the type, once they exist. */
  readonly #parents: string[] = [];

  constructor(private readonly site: SiteClient) {}

  /** If it fails or is interrupted, `retire` still knows what it made. */
  async create(rooms: number, signal: AbortSignal): Promise<void> {
    const { id, site } = this;
    const name = `Load test ${id.slice('load-'.length)}`;
    await site.call('POST', '/hotels', { id, name, timeZone: 'UTC' });
    this.#parents.push(`/hotels/${id}`);
    await site.call('POST', '/room-types', { id, name });
    this.#parents.push(`/room-types/${id}`);

    while (this.roomIds.length < rooms && !signal.aborted) {
      const made = this.roomIds.length;
      const numbers = Array.from({ length: Math.min(ROOMS_AT_ONCE, rooms - made) }, (_, index) => made + index + 1);
      const batch = numbers.map((n) => ({ id: roomIdOf(id, n), name: `Load test room ${n}` }));
      this.roomIds.push(...batch.map((room) => room.id));
      await all(batch.map((room) => site.call('POST', '/rooms', { ...room, hotelId: id, typeId: id, capacity: 12 })));
    }
  }

  async retire(): Promise<void> {
    for (let from = 0; from < this.roomIds.length; from += ROOMS_AT_ONCE) {
      await all(this.roomIds.slice(from, from + ROOMS_AT_ONCE).map((id) => this.#retire(`/rooms/${id}`)));
    }
    for (const path of this.#parents) await this.#retire(path);
  }

  async #retire(path: string): Promise<void> {
    try {
      await this.site.call('DELETE', path);
    } catch (error) {
      if (!(error instanceof SiteError && error.code === 'not-found')) throw error;
    }
  }
}

/** Unlike Promise.all, it leaves no call running when it rejects. */
async function all(calls: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(calls);
  await Promise.all(calls);
}
