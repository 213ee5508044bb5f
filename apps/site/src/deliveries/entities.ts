import type { DeliveryFault, DeliveryStatus, Notification } from '@roomlog/contracts';
import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

/** A mail or a webhook call. Every site has them all, so any can show them, or take them over. */
@Entity('delivery', { withoutRowid: true })
@Index('delivery_queue', ['queue', 'turn'], { where: `"status" = 'pending'` })
@Index('delivery_by_status', ['status', 'turn'])
@Index('delivery_by_recipient', ['recipient', 'status', 'turn'])
export class DeliveryRow {
  @PrimaryColumn('text') id!: string;
  /** A mailbox or a webhook. Its deliveries go one after another. */
  @Column('text') queue!: string;
  /** Ascends in the order of posting. */
  @Column('integer') turn!: number;
  @Column('text') recipient!: string;
  @Column('simple-json') notification!: Notification;
  @Column('text') status!: DeliveryStatus;
  @Column('integer') queuedAt!: number;
  @Column('integer') attempts!: number;
  /** It is not tried before this. */
  @Column('integer') due!: number;
  @Column('integer', { nullable: true }) triedAt?: number;
  @Column('simple-json', { nullable: true }) fault?: DeliveryFault;
}
