import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BookingView, Page } from '@roomlog/contracts';
import { hours } from '../system/times.js';

const ROOMS = Array.from({ length: 8 }, (_, n) => `room-${n}`);
const CALLERS = 16;

/** No answer: the site is gone, stopping or slow. */
class Unanswered extends Error {}

const guestOf = (n: number): string => `Guest ${n}x`;
const essence = ({ id, roomId, start, end, status }: BookingView): string => [id, roomId, start, end, status].join(' ');

/** Books at one installation through all its starts, and remembers what it was told. */
export class GuestBook {
  url = '';
  #token = '';
  #sent = 0;
  readonly acknowledged = new Map<number, BookingView>();
  readonly #inDoubt = new Set<number>();
  /** Whether each erasure was acknowledged. */
  readonly erasures = new Map<number, boolean>();

  get erasedNames(): string[] {
    return [...this.erasures.keys()].map(guestOf);
  }

  async signIn(password: string): Promise<void> {
    const isFirst = !this.#token;
    this.#token = (await this.#insist<{ token: string }>('/sessions', { username: 'admin', password })).token;
    if (!isFirst) return;
    await this.#insist('/hotels', { id: 'grand', name: 'Grand', timeZone: 'UTC' }, 'hotel');
    await this.#insist('/room-types', { id: 'meeting', name: 'Meeting' }, 'type');
    const room = { hotelId: 'grand', typeId: 'meeting', capacity: 10 };
    await Promise.all(ROOMS.map((id) => this.#insist('/rooms', { ...room, id, name: id }, id)));
  }

  /** Books without pause until the site is gone. */
  async press(): Promise<void> {
    const caller = async (): Promise<void> => {
      while (await this.#book(this.#sent++).then(() => true, ignoreUnanswered));
    };
    await Promise.all(Array.from({ length: CALLERS }, caller));
  }

  async eraseOne(): Promise<void> {
    const n = [...this.acknowledged.keys()].findLast((each) => !this.erasures.has(each));
    if (n !== undefined) await this.#erase(n).catch(ignoreUnanswered);
  }

  /** Checks what was acknowledged before it asks for anything again, or a retry could hide a loss. */
  async check(): Promise<void> {
    const found = new Map((await this.#list()).map((booking) => [booking.id, booking]));
    for (const [n, booking] of this.acknowledged) {
      const stored = found.get(booking.id);
      assert.equal(stored && essence(stored), essence(booking), `booking ${n} was lost or changed`);
      const isErased = this.erasures.get(n);
      if (isErased === undefined) assert.equal(stored?.customer?.name, guestOf(n), `booking ${n} lost its guest`);
      if (isErased) assert.notEqual(stored?.customer?.name, guestOf(n), `the erasure of guest ${n} was lost`);
    }
    await Promise.all([...this.#inDoubt].map((n) => untilAnswered(() => this.#book(n))));
    for (const [n, isErased] of this.erasures) if (!isErased) await untilAnswered(() => this.#erase(n));
    const wanted = [...this.acknowledged.values()].map(essence);
    assert.deepEqual((await this.#list()).map(essence).toSorted(), wanted.toSorted());
  }

  /** No two want the same time, so a refusal would be a retry that met its first copy. */
  async #book(n: number): Promise<void> {
    const booking = {
      roomId: ROOMS[n % ROOMS.length],
      ...hours(n, n + 1),
      title: 'Meeting',
      customer: { name: guestOf(n) },
    };
    this.#inDoubt.add(n);
    this.acknowledged.set(n, await this.#call<BookingView>('/bookings', booking, `booking-${n}`));
    this.#inDoubt.delete(n);
  }

  async #erase(n: number): Promise<void> {
    this.erasures.set(n, false);
    await this.#call('/personal-data/erase', { bookingIds: [this.acknowledged.get(n)?.id] });
    this.erasures.set(n, true);
  }

  async #list(cursor = ''): Promise<BookingView[]> {
    const { items, next } = await this.#insist<Page<BookingView>>(`/bookings?status=all&limit=1000${cursor}`);
    return next ? [...items, ...(await this.#list(`&cursor=${encodeURIComponent(next)}`))] : items;
  }

  #insist<Body>(path: string, body?: object, key?: string): Promise<Body> {
    return untilAnswered(() => this.#call<Body>(path, body, key));
  }

  async #call<Body>(path: string, body?: object, key?: string): Promise<Body> {
    const headers = {
      authorization: `Bearer ${this.#token}`,
      'content-type': 'application/json',
      ...(key && { 'idempotency-key': key }),
    };
    const answer = await fetch(`${this.url}/api/v1${path}`, {
      headers,
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => undefined);
    if (!answer || answer.status === 202 || answer.status === 503) throw new Unanswered(`${path}: ${answer?.text}`);
    assert.ok(answer.status < 300, `${path}: ${answer.text}`);
    return JSON.parse(answer.text) as Body;
  }
}

function ignoreUnanswered(error: unknown): false {
  if (error instanceof Unanswered) return false;
  throw error;
}

async function untilAnswered<Result>(ask: () => Promise<Result>): Promise<Result> {
  for (const giveUpAt = Date.now() + 60_000; ; await sleep(100)) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Unanswered) || Date.now() > giveUpAt) throw error;
    }
  }
}
