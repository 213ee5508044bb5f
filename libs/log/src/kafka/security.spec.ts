import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { freePort, startBroker, type Broker } from '../../../../test/kafka/broker.js';
import { canStartBroker } from '../../../../test/kafka/shared-broker.js';
import { LogSetupError } from '../log.js';
import type { KafkaSettings } from './settings.js';
import { openLog } from './testing/clients.js';
import { follow, own, records } from './testing/reading.js';

const user = { username: 'desk', password: 'front-desk-secret' };

describe.skipIf(!canStartBroker)('a secured Kafka broker', () => {
  let folder: string, broker: Broker, cert: string, key: string, signIn: string, mutual: string;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'roomlog-tls-'));
    const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=roomlog -keyout key.pem -out cert.pem';
    execFileSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], {
      cwd: folder,
      stdio: 'pipe',
    });
    cert = readFileSync(join(folder, 'cert.pem'), 'utf8');
    key = readFileSync(join(folder, 'key.pem'), 'utf8');
    writeFileSync(join(folder, 'both.pem'), key + cert);

    const port = await freePort();
    [signIn, mutual] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
    const module = (mechanism: string) => `listener.name.sasl_ssl.${mechanism}.sasl.jaas.config`;
    const scram = 'org.apache.kafka.common.security.scram.ScramLoginModule required;';
    broker = await startBroker({
      port,
      users: { [user.username]: user.password },
      properties: {
        listeners: `PLAINTEXT://127.0.0.1:${port},SASL_SSL://${signIn},SSL://${mutual}`,
        'ssl.keystore.type': 'PEM',
        'ssl.keystore.location': join(folder, 'both.pem'),
        'ssl.truststore.type': 'PEM',
        'ssl.truststore.location': join(folder, 'cert.pem'),
        'listener.name.ssl.ssl.client.auth': 'required',
        'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
        [module('plain')]:
          `org.apache.kafka.common.security.plain.PlainLoginModule required user_${user.username}="${user.password}";`,
        [module('scram-sha-256')]: scram,
        [module('scram-sha-512')]: scram,
      },
    });
  }, 120_000);
  afterAll(async () => {
    await broker?.stop();
    rmSync(folder, { recursive: true });
  });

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
      [{ brokers: [broker.address], sasl }, /refused the sign-in/],
    ];

    const errors = await Promise.all(cases.map(([settings]) => openLog(settings).catch((error: unknown) => error)));

    for (const [index, error] of errors.entries()) {
      expect(error).toBeInstanceOf(LogSetupError);
      expect((error as Error).message).toMatch(cases[index]![1]);
      expect((error as Error).message).not.toMatch(/secret|\n/);
    }
  });
});
