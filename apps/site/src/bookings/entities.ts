import type { Booking, Gathering } from '@roomlog/contracts';
import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

/** A list looks back this far for bookings that reach into its period. Longer ones have an index of their own. */
export const USUAL_LENGTH = 24 * 60 * 60_000;

/** The statuses that few bookings have. A query must repeat this to use their index. */
export const UNUSUAL = `"status" <> 'confirmed' AND "status" <> 'cancelled' AND "status" <> 'abandoned'`;

@Entity('booking', { withoutRowid: true })
@Index('booking_by_start', ['start'])
@Index('booking_by_room', ['roomId', 'start'])
@Index('booking_by_hotel', ['hotelId', 'start'])
@Index('booking_long', ['start'], { where: `"end" - "start" > ${USUAL_LENGTH}` })
@Index('booking_long_by_room', ['roomId', 'start'], { where: `"end" - "start" > ${USUAL_LENGTH}` })
@Index('booking_unusual', ['status', 'hotelId', 'start'], { where: UNUSUAL })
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
  @Column('text', { nullable: true }) bookedFor!: string | null;
  /** As JSON, the fields that few bookings have and no list is filtered by. */
  @Column('text', { nullable: true }) more!: string | null;
}

/** The decisions on a booking other than the one that its id names. */
@Entity('bookingChange', { withoutRowid: true })
export class BookingChangeRow {
  @PrimaryColumn('text') bookingId!: string;
  @PrimaryColumn('integer') version!: number;
  @Column('integer') decision!: number;
}

/** A room and a period that a booking has left. With the bookings themselves, these are all that were ever there. */
@Entity('formerPlace', { withoutRowid: true })
@Index('formerPlace_long', ['roomId', 'start'], { where: `"end" - "start" > ${USUAL_LENGTH}` })
export class FormerPlaceRow {
  @PrimaryColumn('text') roomId!: string;
  @PrimaryColumn('integer') start!: number;
  @PrimaryColumn('text') id!: string;
  @PrimaryColumn('integer') end!: number;
}

@Entity('series')
export class SeriesRow {
  @PrimaryColumn('text') id!: string;
  /** JSON. */
  @Column('text') series!: string;
}

@Entity('gathering')
export class GatheringRow implements Gathering {
  @PrimaryColumn('text') id!: string;
  @Column('text') roomId!: string;
  @Column('integer') version!: number;
  @Column('integer') parts!: number;
  @Column('text') titleValue!: string;
}

export function toRow(booking: Booking): BookingRow {
  const {
    id,
    roomId,
    hotelId,
    start,
    end,
    status,
    version,
    private: isPrivate,
    bookedBy,
    bookedFor,
    values,
    ...more
  } = booking;
  const plain = (values.note ?? values.catering) === undefined && Object.keys(more).length === 0;
  return {
    id,
    roomId,
    hotelId,
    start,
    end,
    status,
    version,
    private: isPrivate,
    bookedBy,
    bookedFor: bookedFor ?? null,
    titleValue: values.title,
    customerValue: values.customer,
    more: plain ? null : JSON.stringify({ ...more, noteValue: values.note, cateringValue: values.catering }),
  };
}

export function fromRow(row: BookingRow): Booking {
  // Field by field, as a rest and a spread take several times as long.
  const { id, roomId, hotelId, start, end, status, version, bookedBy, bookedFor, more } = row;
  const values = { title: row.titleValue, customer: row.customerValue };
  // oxlint-disable-next-line typescript/no-unnecessary-type-conversion -- plain SQL gives 0 or 1
  const isPrivate = Boolean(row.private);
  const booking: Booking = { id, roomId, hotelId, start, end, status, version, private: isPrivate, bookedBy, values };
  if (bookedFor) booking.bookedFor = bookedFor;
  if (!more) return booking;
  const { noteValue, cateringValue, ...rest } = JSON.parse(more) as Partial<
    Booking & Record<'noteValue' | 'cateringValue', string>
  >;
  if (cateringValue) booking.values.catering = cateringValue;
  if (noteValue) booking.values.note = noteValue;
  return Object.assign(booking, rest);
}
