import type { Decision } from '@roomlog/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Written as the log's bytes, which saves decoding and escaping them, and read as a string. */
type Text = Buffer | string;

/** How far a partition has been folded. It changes in the same transaction as the rows. */
@Entity('checkpoint')
export class CheckpointRow {
  @PrimaryColumn('integer') partition!: number;
  @Column('integer') number!: number;
  @Column('text') hash!: string;
  @Column('integer') headOffset!: number;
  @Column('integer') nextOffset!: number;
  @Column('text', { nullable: true }) skipped!: string | null;
  /** The position of the last command that was decided. */
  @Column('integer') epoch!: number;
  @Column('integer') offset!: number;
  /** Of the first value that no decision has claimed yet. */
  @Column('integer') vaultOffset!: number;
}

/** A decision as the log stores it: the source of histories, late answers and resumed streams. */
@Entity('decision')
export class DecisionRow {
  /** See `decisionKey`. */
  @PrimaryColumn('integer') key!: number;
  @Column('text') record!: Text;
}

export function decisionIn({ record }: Pick<DecisionRow, 'record'>): Decision {
  return JSON.parse(record.toString()) as Decision;
}

/** A partition's decisions lie side by side, in order. */
export function decisionKey(partition: number, number: number): number {
  return partition * 1e12 + number;
}

export const partitionOfKey = (key: number): number => Math.floor(key / 1e12);

/** The replica's only table that holds personal data. Its rows never move, so one that is overwritten leaves no copy. */
@Entity('personal')
export class PersonalRow {
  @PrimaryColumn('text') id!: string;
  /** The booking, series, event, user, subscription or photo that it was given for. */
  @Column('text') about!: string;
  @Column('text') value!: Text;
}

/** When a partition last erased values because a person asked for it. */
@Entity('lastErasure')
export class LastErasureRow {
  @PrimaryColumn('integer') partition!: number;
  @Column('integer') at!: number;
}

/** A value that is in the vault and in no use, until its erasure is decided. */
@Entity('stray', { withoutRowid: true })
export class StrayRow {
  @PrimaryColumn('text') id!: string;
}
