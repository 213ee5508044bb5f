import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The last time that a day's sheet was printed. */
@Entity('printing')
export class PrintingRow {
  @PrimaryColumn('text') hotelId!: string;
  @PrimaryColumn('text') date!: string;
  @Column('simple-json') through!: number[];
  @Column('text') by!: string;
  @Column('integer') at!: number;
}
