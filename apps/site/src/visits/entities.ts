import type { Visit } from '@roomlog/contracts';
import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

@Entity('visit')
@Index('visit_by_hotel', ['hotelId', 'end'])
@Index('visit_by_booking', ['bookingId'], { where: '"bookingId" IS NOT NULL' })
@Index('visit_present', ['hotelId'], { where: `"status" = 'arrived'` })
export class VisitRow implements Visit {
  @PrimaryColumn('text') id!: string;
  @Column('text') hotelId!: string;
  @Column('text', { nullable: true }) bookingId?: string;
  @Column('text', { nullable: true }) hostId?: string;
  @Column('text') listedBy!: string;
  @Column('integer') listedAt!: number;
  @Column('integer') start!: number;
  @Column('integer') end!: number;
  @Column('text') status!: Visit['status'];
  @Column('integer') version!: number;
  @Column('text') value!: string;
  @Column('integer', { nullable: true }) arrivedAt?: number;
  @Column('integer', { nullable: true }) leftAt?: number;
}
