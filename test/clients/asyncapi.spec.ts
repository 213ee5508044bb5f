import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { ERASURE_MARKER, LOSS_NOTE } from '@roomlog/contracts';
import type { Topic } from '@roomlog/log';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { frozen, SETS } from '../../apps/aggregator/src/testing/frozen.js';
import { restorationNotice } from '../../libs/log/src/chain/restoration.js';
import { asyncApiDocument } from '../../scripts/documents/asyncapi.js';
import { eachPartition, recordsOf } from '../system/records.js';
import { startSystem } from '../system/start-system.js';
import { brokers } from '../kafka/shared-broker.js';

const document = JSON.parse(readFileSync(new URL('../../docs/asyncapi.json', import.meta.url), 'utf8'));
const TOPICS: Topic[] = ['commands', 'events', 'vault'];

const payloads = new Ajv({ strict: false, validateFormats: false, inlineRefs: false, validateSchema: false });
payloads.addSchema(document, 'document');

/** The names of the topic's messages whose payload the record fits. */
const messagesFitting = (topic: Topic, record: string) =>
  Object.keys(document.channels[topic].messages).filter((name) =>
    payloads.validate(`document#/channels/${topic}/messages/${name}/payload`, JSON.parse(record)),
  );
const misfits = (topic: Topic, records: string[]) =>
  records.filter((record) => messagesFitting(topic, record).length !== 1);

test('docs/asyncapi.json is current', () => {
  expect(document, 'Run "npm run documents"').toEqual(JSON.parse(JSON.stringify(asyncApiDocument())));
});

test('it is valid by the official schema, and every reference leads somewhere', () => {
  const official = createRequire(import.meta.url)('@asyncapi/specs/schemas/3.0.0-without-$id.json');
  const validate = new Ajv({ strict: false, validateFormats: false, inlineRefs: false }).compile(official);

  expect(validate(document) || validate.errors).toBe(true);
  expect(validate({ ...document, operations: { any: { action: 'publish' } } })).toBe(false);
  for (const [, path] of JSON.stringify(document).matchAll(/"\$ref":"#\/([^"]+)"/g))
    expect(document).toHaveProperty(path!.split('/'));
});

test.each(TOPICS)('each record that earlier releases wrote to %s is exactly one of its messages', (topic) => {
  const lines = SETS.flatMap((set) => frozen(topic, set));
  const records = topic === 'vault' ? lines.map((line) => JSON.stringify(JSON.parse(line).value)) : lines;

  expect(misfits(topic, records)).toEqual([]);
});

test.skipIf(!brokers)("so is each record on Kafka, after the sample's bookings", async () => {
  await using system = await startSystem({ log: 'kafka', partitions: 2, sample: true });

  for (const topic of TOPICS) {
    const records = (await eachPartition(system.log, (partition) => recordsOf(system.log, topic, partition))).flat();
    expect(records.length).toBeGreaterThan(100);
    expect(
      misfits(
        topic,
        records.map(({ value }) => String(value)),
      ),
    ).toEqual([]);
  }
});

test('it knows what an erasure and a restore write, and refuses what Roomlog would', () => {
  const notice = restorationNotice('log', { hash: 'hash', number: 1 });
  const command = { v: 1, id: 'a', deadline: 1, actor: 'pms', site: 'office', request: { type: 'BookRoom' } };

  expect(messagesFitting('vault', `${ERASURE_MARKER}   `)).toEqual(['erased']);
  expect(messagesFitting('vault', LOSS_NOTE)).toEqual(['lost']);
  expect(messagesFitting('events', notice.value)).toEqual(['restoreNotice']);
  expect(messagesFitting('commands', JSON.stringify(command))).toEqual([]);
});
