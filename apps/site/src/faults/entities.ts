import type { Fault } from '@roomlog/contracts';
import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

@Entity('fault')
@Index('fault_by_hotel', ['hotelId', 'status', 'reportedAt'])
@Index('fault_by_room', ['roomId', 'reportedAt'])
export class FaultRow implements Fault {
  @PrimaryColumn('text') id!: string;
  @Column('text') roomId!: string;
  @Column('text') hotelId!: string;
  @Column('text', { nullable: true }) item?: string;
  @Column('boolean') severe!: boolean;
  @Column('text') status!: Fault['status'];
  @Column('integer') version!: number;
  @Column('text') reportedBy!: string;
  @Column('integer') reportedAt!: number;
  @Column('text', { nullable: true }) assignedTo?: string;
  @Column('integer', { nullable: true }) fixedAt?: number;
  @Column('simple-json') values!: Fault['values'];
}
