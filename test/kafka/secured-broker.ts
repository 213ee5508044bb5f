import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, startBroker } from './broker.js';

/** May do anything, by any mechanism. */
export const SUPERUSER = { username: 'desk', password: 'front-desk-secret' };

export const passwordOf = (username: string): string => `secret-of-${username}`;

export interface SecuredBroker {
  /** Without TLS or sign-in, and with every right. */
  readonly open: string;
  /** SASL over TLS. */
  readonly signIn: string;
  /** TLS with a client certificate. */
  readonly mutual: string;
  /** The broker's, the client's and the authority's alike. */
  readonly cert: string;
  readonly certFile: string;
  readonly key: string;
  stop(): Promise<void>;
}

/** @param users sign in with PLAIN, and have no rights until ACLs give them some. */
export async function startSecuredBroker(users: readonly string[]): Promise<SecuredBroker> {
  const folder = mkdtempSync(join(tmpdir(), 'roomlog-tls-'));
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=roomlog -keyout key.pem -out cert.pem';
  execFileSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], {
    cwd: folder,
    stdio: 'pipe',
  });
  const certFile = join(folder, 'cert.pem');
  const [cert, key] = [readFileSync(certFile, 'utf8'), readFileSync(join(folder, 'key.pem'), 'utf8')];
  writeFileSync(join(folder, 'both.pem'), key + cert);

  const port = await freePort();
  const [signIn, mutual] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
  const module = (mechanism: string): string => `listener.name.sasl_ssl.${mechanism}.sasl.jaas.config`;
  const scram = 'org.apache.kafka.common.security.scram.ScramLoginModule required;';
  const passwords = [SUPERUSER, ...users.map((username) => ({ username, password: passwordOf(username) }))]
    .map(({ username, password }) => `user_${username}="${password}"`)
    .join(' ');
  const broker = await startBroker({
    port,
    users: { [SUPERUSER.username]: SUPERUSER.password },
    properties: {
      listeners: `PLAINTEXT://127.0.0.1:${port},SASL_SSL://${signIn},SSL://${mutual}`,
      'ssl.keystore.type': 'PEM',
      'ssl.keystore.location': join(folder, 'both.pem'),
      'ssl.truststore.type': 'PEM',
      'ssl.truststore.location': certFile,
      'listener.name.ssl.ssl.client.auth': 'required',
      'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
      [module('plain')]: `org.apache.kafka.common.security.plain.PlainLoginModule required ${passwords};`,
      [module('scram-sha-256')]: scram,
      [module('scram-sha-512')]: scram,
      'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
      'super.users': `User:ANONYMOUS;User:CN=roomlog;User:${SUPERUSER.username}`,
    },
  });
  const stop = (): Promise<void> => broker.stop().finally(() => rmSync(folder, { recursive: true }));
  return { open: broker.address, signIn, mutual, cert, certFile, key, stop };
}
