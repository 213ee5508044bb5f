import type { Booking } from '@roomlog/contracts';
import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

/** A list looks back this far for bookings that reach into its period. Longer ones have an index of their own. */
export const USUAL_LENGTH = 24 * 60 * 60_000;

@Entity('booking', { withoutRowid: true })
@Index('booking_by_start', ['start'])
@Index('booking_by_room', ['roomId', 'start'])
@Index('booking_by_hotel', ['hotelId', 'start'])
@Index('booking_long', ['start'], { where: `"end" - "start" > ${USUAL_LENGTH}` })
@Index('booking_long_by_room', ['roomId', 'start'], { where: `"end" - "start" > ${USUAL_LENGTH}` })
export class BookingRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') roomId!: string;
  @Column('text') hotelId!: string;
  @Column('integer') start!: number;
  @Column('integer') end!: number;
  @Column('text') status!: Booking['status'];
  @Column('integer') version!: number;
  @Column('boolean') private!: boolean;
  @Column('text') bookedBy!: string;
  @Column('text') titleValue!: string;
  @Column('text') customerValue!: string;
}

/** The decisions on a booking after its first, which its id names. */
@Entity('bookingChange', { withoutRowid: true })
export class BookingChangeRow {
  @PrimaryColumn('text') bookingId!: string;
  @PrimaryColumn('integer') version!: number;
  @Column('integer') decision!: number;
}

export function toRow(booking: Booking): BookingRow {
  const { id, roomId, hotelId, start, end, status, version, bookedBy, values } = booking;
  const { title: titleValue, customer: customerValue } = values;
  return {
    id,
    roomId,
    hotelId,
    start,
    end,
    status,
    version,
    private: booking.private,
    bookedBy,
    titleValue,
    customerValue,
  };
}

export function fromRow({ titleValue: title, customerValue: customer, ...row }: BookingRow): Booking {
  // oxlint-disable-next-line typescript/no-unnecessary-type-conversion -- plain SQL gives 0 or 1
  return { ...row, private: Boolean(row.private), values: { title, customer } };
}
