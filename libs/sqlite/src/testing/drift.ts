import { DataSource } from 'typeorm';
import type { Schema } from '../schema.js';

/** The statements that would make the migrated tables match their entities. */
export async function driftOf(schema: Schema) {
  const source = await new DataSource({ type: 'sqlite', database: ':memory:', ...schema }).initialize();
  try {
    await source.runMigrations();
    const { upQueries } = await source.driver.createSchemaBuilder().log();
    return upQueries.map(({ query }) => query);
  } finally {
    await source.destroy();
  }
}
