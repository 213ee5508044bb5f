import { Entity, PrimaryColumn } from 'typeorm';

/** The decision that gave a command its final outcome. An id that was forgotten and used again has several. */
@Entity('answer', { withoutRowid: true })
export class AnswerRow {
  @PrimaryColumn('text') commandId!: string;
  @PrimaryColumn('integer') decision!: number;
}
