import { Controller, Get, Header, Query } from '@nestjs/common';
import { type AvailabilityQuery, availabilityQuery, type BookingsQuery, bookingsQuery } from '@roomlog/contracts';
import { Pool } from 'pg';
import { Calendar } from './calendar.js';

/** By B-trees, which are quicker than `&&` on GiST or SP-GiST. A short booking that overlaps cannot have started long before. */
function taken(where: string): string {
  const overlapping = `SELECT room FROM bookings
    WHERE ${where} AND status = 'confirmed' AND lower(period) < $2::timestamptz AND upper(period) > $1::timestamptz`;
  return `${overlapping} AND upper(period) - lower(period) <= '4 hours' AND lower(period) > $1 - interval '4 hours'
    UNION ALL ${overlapping} AND upper(period) - lower(period) > '4 hours'`;
}

const freeRooms = (where: string): string => `
  SELECT coalesce(string_agg(view, ','), '') AS items, CASE WHEN count(*) = $3 THEN max(id) END AS next
  FROM (
    SELECT id, view FROM rooms
    WHERE ${where} AND id > $4 AND capacity >= $5 AND ($6::text IS NULL OR type_id = $6) ORDER BY id LIMIT $3
  ) AS free`;

// One scan for all that is taken, which is then hashed, beats a probe for each room.
const IN_THE_CHAIN = freeRooms(`number NOT IN (${taken('true')})`);
const AT_A_HOTEL = freeRooms(`hotel_id = $7 AND number NOT IN (${taken('room / 1000 = $8')})`);

const IN_A_ROOM = `
  SELECT id, to_json(lower(period)) AS start, to_json(upper(period)) AS end, status, version, private, title,
    booked_by AS "bookedBy", json_build_object('name', customer_name, 'phone', customer_phone) AS customer
  FROM bookings WHERE room = $1 AND status = 'confirmed' AND period && tstzrange($2, $3)
  ORDER BY lower(period), id LIMIT $4`;

/** The two reads that the rows ask for. They are spared policies, buffers, hotel time and the privacy filter. */
@Controller('api/v1')
export class ReadsController {
  constructor(
    private readonly pool: Pool,
    private readonly calendar: Calendar,
  ) {}

  @Get('availability')
  @Header('content-type', 'application/json; charset=utf-8')
  async findFreeRooms(@Query({ schema: availabilityQuery }) query: AvailabilityQuery): Promise<string> {
    const { start, end, limit, cursor = '', capacity = 0, typeId, hotelId } = query;
    const values = [start, end, limit, cursor, capacity, typeId];
    const { rows } = await this.pool.query<{ items: string; next: string | null }>(
      hotelId === undefined
        ? { name: 'free', text: IN_THE_CHAIN, values }
        : { name: 'free-at', text: AT_A_HOTEL, values: [...values, hotelId, this.calendar.hotels.get(hotelId)] },
    );
    return `{"items":[${rows[0]?.items}],"next":${JSON.stringify(rows[0]?.next)}}`;
  }

  @Get('bookings')
  async listInRoom(@Query({ schema: bookingsQuery }) { roomId = '', from, to, limit }: BookingsQuery): Promise<object> {
    const values = [this.calendar.rooms.get(roomId)?.number, from, to, limit];
    return { items: (await this.pool.query({ name: 'list', text: IN_A_ROOM, values })).rows, next: null };
  }
}
