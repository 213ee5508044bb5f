import type { Dice } from '../dice.js';
import type { History, Seen } from '../history.js';
import { BUSY_ROOMS, period } from './hotel.js';
import type { Answer, Sites } from './sites.js';
import type { Write, Writer } from './writer.js';

const PACE_MS = 200;
const MOST_AT_ONCE = 16;
const RUSH = 10;
/** The times that clerks want move on by a quarter of an hour after this many writes, so that about half clash. */
const WRITES_A_QUARTER = 12;
const RECENT = 16;

/** Clerks who compete for a few rooms and halls, and move and cancel what they have booked. */
export class Clerks {
  /** Bookings that nobody is changing just now. */
  #recent: Seen[] = [];
  readonly #underWay = new Set<Promise<void>>();
  #writes = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly sites: Sites,
    private readonly writer: Writer,
    private readonly history: History,
    private readonly dice: Dice,
  ) {}

  start(): void {
    this.#timer = setInterval(() => this.#underWay.size < MOST_AT_ONCE && this.#begin(), PACE_MS);
  }

  /** So that a fault meets writes at every stage of their way. */
  rush(site?: string): void {
    for (let count = 0; count < RUSH; count++) this.#begin(site);
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await Promise.all(this.#underWay);
  }

  #begin(site = this.dice.pick(this.sites.names)): void {
    const work: Promise<void> = this.#work(site, this.#nextWrite()).then(() => void this.#underWay.delete(work));
    this.#underWay.add(work);
  }

  #nextWrite(): Write {
    const { dice } = this;
    const key = this.writer.newKey();
    const quarter = Math.floor(this.#writes++ / WRITES_A_QUARTER) + dice.below(3);
    const place = { roomId: dice.pick(BUSY_ROOMS), ...period(quarter, 1 + dice.below(2)) };
    const kind = dice.pick(['book', 'book', 'book', 'move', 'cancel'] as const);
    const [booking] = kind === 'book' ? [] : this.#recent.splice(dice.below(this.#recent.length), 1);
    if (!booking) return { kind: 'book', key, method: 'POST', path: '/bookings', body: { ...place, title: key } };

    const change = { kind, key, bookingId: booking.id, path: `/bookings/${booking.id}` };
    if (kind === 'cancel') return { ...change, method: 'DELETE' };
    const roomId = dice.pick(BUSY_ROOMS.filter((room) => room !== booking.rooms[0]));
    return { ...change, method: 'PATCH', body: { ...place, roomId } };
  }

  async #work(site: string, write: Write): Promise<void> {
    const { dice, writer, sites } = this;
    const sending = writer.send(site, write);
    // An impatient clerk sends it at a second site too.
    const twin = dice.below(8) === 0 ? writer.repeat(sites.after(site), write) : undefined;
    const [first] = await Promise.all([sending, twin]);
    // A patient one leaves it to the status URL.
    if (first.statusPath && dice.below(2) === 0) return;

    const answer = await writer.seeThrough(write, first);
    const { booking } = answer.reply;
    if (!booking) return;
    await this.#readElsewhere(booking, answer);
    if (write.kind !== 'cancel') this.#recent = [...this.#recent.slice(1 - RECENT), booking];
  }

  async #readElsewhere({ id: bookingId, version }: Seen, { reply, position }: Answer): Promise<void> {
    const call = { method: 'GET', path: `/bookings/${bookingId}`, position } as const;
    const read = await this.sites.call(this.sites.after(reply.site), call);
    this.history.add('read', { bookingId, version, ...read.reply });
  }
}
