import type { Feed } from '@roomlog/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('feed')
export class FeedRow implements Feed {
  @PrimaryColumn('text') id!: string;
  @Column('text') ownerId!: string;
  @Column('text') kind!: Feed['kind'];
  @Column('text') subjectId!: string;
  @Column('text', { nullable: true }) hotelId?: string;
  @Column('text') sight!: Feed['sight'];
  @Column('integer') createdAt!: number;
  @Column('boolean') revoked!: boolean;
}

/** A partition's last decision that can have changed how bookings read, without giving them a new version. */
@Entity('rewording')
export class RewordingRow {
  @PrimaryColumn('integer') partition!: number;
  @Column('integer') decision!: number;
}
