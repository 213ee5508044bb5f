import type { Grant, Hotel, Room, RoomType, User } from '@roomlog/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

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
}

@Entity('endedSession')
export class EndedSessionRow {
  @PrimaryColumn('text') sessionId!: string;
  @Column('integer') expires!: number;
}
