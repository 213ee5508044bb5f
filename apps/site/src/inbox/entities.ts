import type { Notification } from '@roomlog/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A user's items lie side by side, in order. */
@Entity('inbox', { withoutRowid: true })
export class InboxRow {
  @PrimaryColumn('text') userId!: string;
  @PrimaryColumn('integer') at!: number;
  @PrimaryColumn('text') id!: string;
  /** The decision that posted it. */
  @Column('integer') posted!: number;
  @Column('simple-json') notification!: Notification;
}

/** An item that was marked as read by itself. */
@Entity('inboxRead', { withoutRowid: true })
export class InboxReadRow {
  @PrimaryColumn('text') userId!: string;
  @PrimaryColumn('text') id!: string;
}

/** Everything that was posted up to this decision is read. */
@Entity('inboxMark', { withoutRowid: true })
export class InboxMarkRow {
  @PrimaryColumn('text') userId!: string;
  @PrimaryColumn('integer') through!: number;
}
