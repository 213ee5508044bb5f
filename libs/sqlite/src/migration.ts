import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A migration that runs the statements. TypeORM orders migrations by the timestamp that ends the name. */
export function migration(name: string, statements: readonly string[]): new () => MigrationInterface {
  return class implements MigrationInterface {
    readonly name = name;

    async up(runner: QueryRunner): Promise<void> {
      for (const statement of statements) await runner.query(statement);
    }

    down(): Promise<void> {
      return Promise.reject(new Error('stored data only migrates forward'));
    }
  };
}
