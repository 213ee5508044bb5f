import type { Subscription } from '@roomlog/contracts';
import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

@Entity('subscription', { withoutRowid: true })
@Index('subscription_by_user', ['userId'], { where: '"ended" IS NULL' })
export class SubscriptionRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') userId!: string;
  @Column('text') home!: string;
  @Column('text', { nullable: true }) ended?: Subscription['ended'];
  /** The other fields, as JSON. */
  @Column('text') more!: string;
}

export function toRow({ id, userId, home, ended, ...more }: Subscription): SubscriptionRow {
  return { id, userId, home, ended, more: JSON.stringify(more) };
}

export function fromRow({ more, ended, ...row }: SubscriptionRow): Subscription {
  return { ...(JSON.parse(more) as Subscription), ...row, ended: ended ?? undefined };
}

/** Whether someone gets mail about their own bookings. Without a row, they do. */
@Entity('letters', { withoutRowid: true })
export class LettersRow {
  @PrimaryColumn('text') recipient!: string;
  @Column('boolean') on!: boolean;
}
