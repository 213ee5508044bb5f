import type { Floor, Grant, Hotel, Layouts, Policy, Room, RoomType, Screen, Stock, User } from '@roomlog/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A field that was left out comes back from its column as null. */
export function withoutNulls<Row extends object>(row: Row): Row {
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as Row;
}

@Entity('log')
export class LogRow {
  @PrimaryColumn('text') logId!: string;
  @Column('text') keys!: string;
}

@Entity('hotel')
export class HotelRow implements Hotel {
  @PrimaryColumn('text') id!: string;
  @Column('text') name!: string;
  @Column('text') timeZone!: string;
  @Column('simple-json', { nullable: true }) policy?: Policy;
  @Column('text', { nullable: true }) site?: string;
  @Column('simple-json', { nullable: true }) equipment?: Stock;
  @Column('integer', { nullable: true }) reminderMinutes?: number;
  @Column('integer', { nullable: true }) retentionDays?: number;
  @Column('boolean', { nullable: true }) guestBooking?: boolean;
  @Column('boolean') retired!: boolean;
}

@Entity('roomType')
export class RoomTypeRow implements RoomType {
  @PrimaryColumn('text') id!: string;
  @Column('text') name!: string;
  @Column('boolean') retired!: boolean;
}

@Entity('room')
export class RoomRow implements Room {
  @PrimaryColumn('text') id!: string;
  @Column('text') hotelId!: string;
  @Column('text') name!: string;
  @Column('text') typeId!: string;
  @Column('integer') capacity!: number;
  @Column('simple-json', { default: '[]' }) amenities!: string[];
  @Column('simple-json', { default: '[]' }) photos!: NonNullable<Room['photos']>;
  @Column('integer', { nullable: true }) setupMinutes?: number;
  @Column('integer', { nullable: true }) teardownMinutes?: number;
  @Column('simple-json', { nullable: true }) layouts?: Layouts;
  @Column('simple-json', { nullable: true }) sections?: string[];
  @Column('simple-json', { nullable: true }) desk?: true;
  @Column('text', { nullable: true }) assignedTo?: string;
  @Column('simple-json', { nullable: true }) policy?: Policy;
  @Column('boolean') retired!: boolean;
}

@Entity('user')
export class UserRow implements User {
  @PrimaryColumn('text') id!: string;
  @Column('text') usernameHash!: string;
  @Column('simple-json') roles!: Grant[];
  @Column('boolean') retired!: boolean;
  @Column('simple-json') values!: User['values'];
  @Column('integer') passwordSetIn!: number;
  @Column('text', { nullable: true }) kind?: User['kind'];
  @Column('simple-json', { nullable: true }) term?: User['term'];
  @Column('boolean', { nullable: true }) sharesDesk?: boolean;
}

@Entity('floor')
export class FloorRow implements Floor {
  @PrimaryColumn('text') id!: string;
  @Column('text') hotelId!: string;
  @Column('text') name!: string;
  @Column('integer') level!: number;
  @Column('integer') version!: number;
  @Column('simple-json', { nullable: true }) plan?: Floor['plan'];
  @Column('simple-json') shapes!: Floor['shapes'];
  @Column('boolean') removed!: boolean;
}

@Entity('screen')
export class ScreenRow implements Screen {
  @PrimaryColumn('text') id!: string;
  @Column('text') kind!: Screen['kind'];
  @Column('text') hotelId!: string;
  @Column('text', { nullable: true }) roomId?: string;
  @Column('text') name!: string;
  @Column('integer') addedAt!: number;
  @Column('integer', { nullable: true }) pairedAt?: number;
  @Column('boolean') revoked!: boolean;
}

@Entity('endedSession')
export class EndedSessionRow {
  @PrimaryColumn('text') sessionId!: string;
  @Column('integer') expires!: number;
}
