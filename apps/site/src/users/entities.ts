import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The vault value with the last address that a user was given by somebody who may say whose it is. */
@Entity('provenAddress', { withoutRowid: true })
export class ProvenAddressRow {
  @PrimaryColumn('text') userId!: string;
  @Column('text') value!: string;
}
