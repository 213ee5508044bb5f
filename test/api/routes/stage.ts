import type { BookingView, Grant } from '@roomlog/contracts';
import sharp from 'sharp';
import type { System } from '../../system/start-system.js';
import { at } from '../../system/times.js';
import { dayIn, type User } from '../hotel-chain.js';

/** Whatever is for staff alone holds the first, and whatever is for Berlin's people alone holds either. */
export const SECRET = 'Vexworth';
export const IN_BERLIN = 'Lantern';

export const CONFIDENTIAL = {
  customer: { name: `Ada ${SECRET}`, phone: `${SECRET} 555`, idNumber: `${SECRET}-123456` },
  note: `Tea for ${SECRET}`,
};
export const OPEN = { title: `${IN_BERLIN} review`, ...CONFIDENTIAL };
export const PRIVATE = { title: `${SECRET} merger`, private: true, ...CONFIDENTIAL };

/** Makes things for requests to act on. They are the first admin's, so to everyone in the cast they are another's. */
export class Stage {
  #count = 0;

  constructor(readonly system: System) {}

  fresh(): string {
    return `new-${++this.#count}`;
  }

  /** An hour that nothing else has, in any room. */
  hour(): { start: string; end: string } {
    return dayIn(10 + ++this.#count)('09:00', '10:00');
  }

  async post<Body = { id: string }>(path: string, body?: object, agent = this.system.admin): Promise<Body> {
    const response = await agent.post(path).send(body);
    if (!response.ok || response.status === 202) throw new Error(`POST ${path}: ${response.status} ${response.text}`);
    return response.body;
  }

  aHotel = () => ({ id: this.fresh(), name: 'Hotel', timeZone: 'UTC' });
  aType = () => ({ id: this.fresh(), name: 'Type' });
  aRoom = () => ({ id: this.fresh(), hotelId: 'berlin', name: IN_BERLIN, typeId: 'meeting', capacity: 10 });
  aUser = (...roles: Grant[]) => ({ username: this.fresh(), password: 'a password', name: 'User', roles });
  aBooking = (fields?: object) => ({ roomId: 'alder', title: 'Review', ...this.hour(), ...fields });
  anEvent = (rooms = ['alder', 'birch']) => ({
    title: 'Summit',
    parts: rooms.map((roomId) => ({ roomId, ...this.hour() })),
  });

  hotel = async () => (await this.post('/hotels', this.aHotel())).id;
  type = async () => (await this.post('/room-types', this.aType())).id;
  room = async (fields?: object) => (await this.post('/rooms', { ...this.aRoom(), ...fields })).id;
  user = async (...roles: Grant[]) => (await this.post('/users', this.aUser(...roles))).id;
  booking = async (fields?: object) => (await this.post('/bookings', this.aBooking({ ...PRIVATE, ...fields }))).id;
  event = async (fields?: object) => (await this.post('/events', { ...this.anEvent(), ...PRIVATE, ...fields })).id;

  readonly held = { holdUntil: at(3, 0) };

  async bookingOf({ agent }: User): Promise<string> {
    return (await this.post('/bookings', this.aBooking(), agent)).id;
  }

  async cancelled(kind: 'booking' | 'event'): Promise<string> {
    return (await this.post(`/${kind}s/${await this[kind]()}/cancel`)).id;
  }

  async running(): Promise<string> {
    const [start, end] = [-5, 60].map((minutes) => new Date(Date.now() + minutes * 60_000));
    return this.booking({ roomId: await this.room(), start, end });
  }

  /** It awaits approval, as a clerk asked for it. */
  async requested({ agent }: User): Promise<string> {
    return (await this.post('/bookings', this.aBooking({ roomId: 'cedar', ...PRIVATE }), agent)).id;
  }

  async relocation(): Promise<object> {
    const { id, version } = await this.post<BookingView>('/bookings', this.aBooking(PRIVATE));
    return { roomId: 'alder', reason: `For ${SECRET}`, moves: [{ bookingId: id, version, toRoomId: 'birch' }] };
  }

  /** It is paused. One who cannot subscribe is given another's. */
  async subscription(owner?: User): Promise<string> {
    const terms = { name: 'Mine', channels: [] };
    return (await this.post('/subscriptions', terms, owner?.roles.length ? owner.agent : undefined)).id;
  }

  schedule(): Buffer {
    const { start, end } = this.hour();
    return Buffer.from(`room,start,end,title\nalder,${start},${end},Review`);
  }

  async feed(subjectId: string): Promise<{ id: string; secret: string }> {
    const { id, url } = await this.post<{ id: string; url: string }>('/feeds', { kind: 'hotel', subjectId });
    return { id, secret: url.split('/').at(-2)! };
  }

  picture(): Promise<Buffer> {
    return sharp({ create: { width: 8, height: 8, channels: 3, background: 'teal' } })
      .png()
      .toBuffer();
  }

  async photo(): Promise<{ id: string; photoId: string }> {
    const [id, picture] = [await this.room(), await this.picture()];
    const { body } = await this.system.admin.post(`/rooms/${id}/photos`).type('png').send(picture).expect(201);
    return { id, photoId: body.photos[0] };
  }
}
