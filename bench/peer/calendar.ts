import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { NewBooking, SlotView } from '@roomlog/contracts';
import { DatabaseError, Pool, type PoolClient } from 'pg';

export interface PeerRoom {
  readonly number: number;
  readonly id: string;
  readonly hotelId: string;
}

/** Of one occurrence of a series. */
export type Dates = Pick<NewBooking, 'start' | 'end'>;

export type Attempt = { readonly bookingIds: string[] } | { readonly clash: SlotView | undefined };

// Not ON CONFLICT, which searches the index twice for every booking to spare the rare loser an error.
const BOOK = `
  WITH booked AS (
    INSERT INTO bookings (room, period, private, booked_by, title, customer_name, customer_phone, customer_id_number)
    VALUES ($1, tstzrange($2, $3), $4, $5, $6, $7, $8, $9)
    RETURNING id, version, booked_by, room, period
  )
  INSERT INTO booking_history (booking_id, version, type, actor, room, period)
  SELECT id, version, 'booking.confirmed', booked_by, room, period FROM booked
  RETURNING booking_id AS "bookingId"`;

const BOOK_SERIES = BOOK.replace(
  /VALUES .*/,
  'SELECT $1, tstzrange(start, "end"), $4, $5, $6, $7, $8, $9 FROM unnest($2::timestamptz[], $3::timestamptz[]) AS dates (start, "end")',
);

const FIND_CLASH = `
  SELECT id AS "bookingId", to_json(lower(period)) AS start, to_json(upper(period)) AS end
  FROM bookings WHERE room = $1 AND period && tstzrange($2, $3) AND status = 'confirmed' LIMIT 1`;

const LOOK_FIRST = 0.3;
const EXCLUSION_VIOLATION = '23P01';
const DEADLOCK = '40P01';

@Injectable()
export class Calendar implements OnModuleInit {
  readonly rooms = new Map<string, PeerRoom>();
  /** Each hotel's number. */
  readonly hotels = new Map<string, number>();
  /** The share of the latest requests that were refused. */
  #refused = 0;

  constructor(private readonly pool: Pool) {}

  async onModuleInit(): Promise<void> {
    const { rows } = await this.pool.query<PeerRoom>('SELECT number, id, hotel_id AS "hotelId" FROM rooms');
    for (const room of rows) this.rooms.set(room.id, room);
    for (const { hotelId, number } of rows) this.hotels.set(hotelId, Math.floor(number / 1000));
  }

  async book(room: PeerRoom, booking: NewBooking, dates: readonly Dates[], userId: string): Promise<Attempt> {
    // pool.query would throw its connection away after each refusal.
    const client = await this.pool.connect();
    try {
      // A failed insert costs far more than a look, so it looks first while many are refused.
      const clash = this.#refused > LOOK_FIRST ? await findClash(client, room, booking) : undefined;
      const result = clash ? { clash } : await attempt(client, room, booking, dates, userId);
      this.#refused += (Number('clash' in result) - this.#refused) / 100;
      return result;
    } finally {
      client.release();
    }
  }
}

async function attempt(
  client: PoolClient,
  room: PeerRoom,
  booking: NewBooking,
  dates: readonly Dates[],
  userId: string,
): Promise<Attempt> {
  const { start, end, title, customer, private: hidden = false } = booking;
  const values = [room.number, start, end, hidden, userId, title, customer?.name, customer?.phone, customer?.idNumber];
  try {
    const { rows } = await client.query<{ bookingId: string }>(
      dates.length === 0
        ? { name: 'book', text: BOOK, values }
        : {
            name: 'series',
            text: BOOK_SERIES,
            values: [room.number, dates.map((each) => each.start), dates.map((each) => each.end), ...values.slice(3)],
          },
    );
    return { bookingIds: rows.map(({ bookingId }) => bookingId) };
  } catch (error) {
    const code = error instanceof DatabaseError ? error.code : undefined;
    // Two overlapping inserts can each wait for the other.
    if (code === DEADLOCK) return attempt(client, room, booking, dates, userId);
    if (code !== EXCLUSION_VIOLATION) throw error;
    return { clash: await findClash(client, room, booking) };
  }
}

async function findClash(client: PoolClient, room: PeerRoom, { start, end }: Dates): Promise<SlotView | undefined> {
  return (await client.query<SlotView>({ name: 'clash', text: FIND_CLASH, values: [room.number, start, end] })).rows[0];
}
