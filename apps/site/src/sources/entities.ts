import { Column, Entity, PrimaryColumn } from 'typeorm';

/** An accepted request that named a source. Each has a row of its own, as partitions arrive in any order. */
@Entity('source', { withoutRowid: true })
export class SourceRow {
  @PrimaryColumn('text') key!: string;
  @PrimaryColumn('integer') decision!: number;
  /** The booking or the series that it made or named. */
  @Column('text', { nullable: true }) bookingId!: string | null;
}
