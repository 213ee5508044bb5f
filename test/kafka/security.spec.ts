import { LogSetupError, type KafkaSettings } from '@roomlog/log';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openLog } from '../../libs/log/src/kafka/testing/clients.js';
import { follow, own, records } from '../../libs/log/src/kafka/testing/reading.js';
import { ACL_USERS, testAcls } from './acls.js';
import { startSecuredBroker, SUPERUSER as user, type SecuredBroker } from './secured-broker.js';
import { canStartBroker } from './shared-broker.js';

describe.skipIf(!canStartBroker)('a secured Kafka broker', () => {
  let broker: SecuredBroker, cert: string, key: string, signIn: string, mutual: string;

  beforeAll(async () => {
    broker = await startSecuredBroker(ACL_USERS);
    ({ cert, key, signIn, mutual } = broker);
  }, 120_000);
  afterAll(() => broker?.stop());

  const useFully = async (settings: Partial<KafkaSettings>) => {
    const log = await openLog({ ...settings, partitions: 1 });
    const read = follow(log, 'events', 0);
    await log.append('events', 0, records('a'));
    await read.reach(1);
    return { values: read.values(), working: (await own(log)).working() };
  };

  test.each(['plain', 'scram-sha-256', 'scram-sha-512'] as const)('takes %s over TLS', async (mechanism) => {
    const settings = { brokers: [signIn], tls: { ca: cert }, sasl: { mechanism, ...user } };

    expect(await useFully(settings)).toEqual({ values: ['a'], working: [0] });
  });

  test('takes a client certificate', async () => {
    expect(await useFully({ brokers: [mutual], tls: { ca: cert, cert, key } })).toEqual({
      values: ['a'],
      working: [0],
    });
  });

  test('boot says what is wrong with the credentials, and never shows them', async () => {
    const sasl = { mechanism: 'scram-sha-256', ...user } as const;
    const cases: [Partial<KafkaSettings>, RegExp][] = [
      [{ brokers: [signIn], tls: { ca: cert }, sasl: { ...sasl, password: 'wrong-secret' } }, /refused the sign-in/],
      [{ brokers: [signIn], tls: {}, sasl }, /self.signed certificate/],
      [{ brokers: [signIn], tls: { ca: cert } }, /TLS or SASL/],
      [{ brokers: [signIn], sasl }, /TLS or SASL/],
      [{ brokers: [mutual], tls: { ca: cert } }, /TLS or SASL/],
      [{ brokers: [mutual], tls: { ca: cert, cert, key: 'not a key' } }, /TLS or SASL/],
      [{ brokers: [broker.open], sasl }, /refused the sign-in/],
    ];

    const errors = await Promise.all(cases.map(([settings]) => openLog(settings).catch((error: unknown) => error)));

    for (const [index, error] of errors.entries()) {
      expect(error).toBeInstanceOf(LogSetupError);
      expect((error as Error).message).toMatch(cases[index]![1]);
      expect((error as Error).message).not.toMatch(/secret|\n/);
    }
  });

  testAcls(() => broker);
});
