import { migration, type Schema } from '@roomlog/sqlite';
import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

@Entity('entry')
@Index('entry_id', ['id'], { unique: true })
export class EntryRow {
  /** SQLite fills it in, in arrival order. */
  @PrimaryColumn('integer') place!: number;
  @Column('text') id!: string;
  /** JSON. A change to its shape needs a migration, which an older Roomlog then refuses. */
  @Column('text') entry!: string;
}

export const QUEUE_SCHEMA: Schema = {
  entities: [EntryRow],
  migrations: [
    migration('Queue1798934400000', [
      'CREATE TABLE "entry" ("place" integer PRIMARY KEY NOT NULL, "id" text NOT NULL, "entry" text NOT NULL)',
      'CREATE UNIQUE INDEX "entry_id" ON "entry" ("id")',
    ]),
  ],
};
