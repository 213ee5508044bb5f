import { setTimeout as sleep } from 'node:timers/promises';
import { LogSetupError } from '../log.js';
import type { Cluster } from './cluster.js';
import { errorType, type Metadata } from './internals.js';
import { describe } from './outage.js';
import type { KafkaSettings } from './settings.js';

const BOOT_PATIENCE_MS = 4_000;
const PAUSE_MS = 200;

/** No broker answers, which may pass by itself. */
export class LogUnreachableError extends LogSetupError {}

/** Asks each of the named brokers at least once, and explains in one line why none would talk. */
export async function firstContact(cluster: Cluster): Promise<Metadata> {
  const { brokers } = cluster.settings;
  checkNames(cluster.settings);
  const deadline = performance.now() + BOOT_PATIENCE_MS;
  for (let attempts = 1; ; attempts++) {
    try {
      const metadata = await cluster.refresh();
      if (metadata.brokers.length === 0) throw new Error('it is still starting');
      return metadata;
    } catch (error) {
      const where = `Kafka at ${brokers.join(', ')}`;
      if (isRefusedSignIn(error)) {
        throw new LogSetupError(
          `${where} refused the sign-in: ${describe(error)}. Check --kafka-sasl, --kafka-username and --kafka-password.`,
        );
      }
      if (attempts >= brokers.length && performance.now() > deadline) {
        throw new LogUnreachableError(
          `Cannot reach ${where}: ${describe(error)}. Check that it runs, and whether it expects TLS or SASL.`,
        );
      }
      await sleep(PAUSE_MS);
    }
  }
}

function checkNames({ brokers, prefix }: KafkaSettings): void {
  const malformed = brokers.length === 0 ? '' : brokers.find((address) => !/^[^\s/]+:\d{1,5}$/.test(address));
  if (malformed !== undefined) throw new LogSetupError(`A broker's address is host:port, not "${malformed}".`);
  if (!/^[\w.-]{0,200}$/.test(prefix)) {
    throw new LogSetupError(
      `A prefix has up to 200 letters, digits, dots, dashes and underscores, unlike "${prefix}".`,
    );
  }
}

function isRefusedSignIn(error: unknown): boolean {
  return (error as Error).name === 'KafkaJSSASLAuthenticationError' || /SASL/.test(errorType(error) ?? '');
}
