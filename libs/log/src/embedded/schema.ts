import { migration, type Schema } from '@roomlog/sqlite';
import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

@Entity('layout')
export class LayoutRow {
  @PrimaryColumn('integer') partitions!: number;
}

@Entity('record')
@Index('record_position', ['topic', 'partition', 'offset'], { unique: true })
export class RecordRow {
  /** SQLite fills it in, in arrival order, so that a commit writes the end of the file and little else. */
  @PrimaryColumn('integer') id?: number;
  @Column('text') topic!: string;
  @Column('integer') partition!: number;
  @Column('integer') offset!: number;
  @Column('integer') time!: number;
  @Column('text') key!: string;
  @Column('text') value!: Buffer;
}

export const EMBEDDED_SCHEMA: Schema = {
  entities: [LayoutRow, RecordRow],
  migrations: [
    migration('Log1798848000000', [
      'CREATE TABLE "layout" ("partitions" integer PRIMARY KEY NOT NULL)',
      `CREATE TABLE "record" ("id" integer PRIMARY KEY NOT NULL, "topic" text NOT NULL, "partition" integer NOT NULL,
        "offset" integer NOT NULL, "time" integer NOT NULL, "key" text NOT NULL, "value" text NOT NULL)`,
      'CREATE UNIQUE INDEX "record_position" ON "record" ("topic", "partition", "offset")',
    ]),
  ],
};
