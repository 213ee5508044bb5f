import { expect, test } from 'vitest';
import { driftOf } from '../../../libs/sqlite/src/testing/drift.js';
import { REPLICA_SCHEMA } from './schema.js';

test("the replica's migrations match its entities", async () => {
  expect(await driftOf(REPLICA_SCHEMA)).toEqual([]);
});
