import type { ServerResponse } from 'node:http';
import { Controller, Get, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Client } from 'pg';

const READ_BOOKINGS = `
  SELECT bookings.id AS "bookingId", rooms.id AS "roomId", hotel_id AS "hotelId", lower(period) AS start,
    upper(period) AS end, status, version, private, title, booked_by AS "bookedBy", customer_name AS customer
  FROM bookings JOIN rooms ON number = room WHERE bookings.id = ANY (string_to_array($1, ',')::bigint[])
  ORDER BY bookings.id`;

/**
 * A room's stream, by LISTEN: one connection for all streams, one read for each NOTIFY, and one text for each booking.
 * It is spared what Roomlog's also does: filters, privacy, hotel time, heartbeats and resuming.
 */
@Controller('api/v1/stream')
export class StreamController {
  readonly #byRoom = new Map<string, Set<ServerResponse>>();
  /** From the first stream on, so that the rows without streams pay nothing for it. */
  #listening: Promise<void> | undefined;

  @Get()
  async stream(@Query('roomId') roomId: string, @Res() reply: FastifyReply): Promise<void> {
    await (this.#listening ??= this.#listen());
    const { raw: response } = reply.hijack();
    const streams = this.#byRoom.get(roomId) ?? new Set();
    this.#byRoom.set(roomId, streams.add(response));
    response.on('close', () => streams.delete(response));
    response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8' }).write('retry: 1000\n\n');
  }

  async #listen(): Promise<void> {
    const client = new Client();
    await client.connect();
    let told = Promise.resolve();
    client.on('notification', ({ payload }) => void (told = told.then(() => this.#tell(client, payload))));
    await client.query('LISTEN bookings');
  }

  async #tell(client: Client, ids: string | undefined): Promise<void> {
    type Row = { bookingId: string; roomId: string };
    const { rows } = await client.query<Row>({ name: 'read', text: READ_BOOKINGS, values: [ids] });
    for (const row of rows) {
      const frame = `id: ${row.bookingId}\nevent: booking.confirmed\ndata: ${JSON.stringify(row)}\n\n`;
      for (const response of this.#byRoom.get(row.roomId) ?? []) response.write(frame);
    }
  }
}
