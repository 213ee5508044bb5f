import { startBroker } from './broker.js';
import { missingTools } from './jars.js';

/** Gives the suites one broker to share. They start after this, and so inherit the variable. */
export default async function setup(): Promise<() => Promise<void> | void> {
  const missing = missingTools();
  const named = Boolean(process.env.ROOMLOG_TEST_BROKERS);
  if (missing) {
    const notice = named
      ? `The suites that start a Kafka broker of their own cannot run. Install ${missing}.`
      : `The Kafka suites (libs/log/src/kafka, and every suite "on Kafka") cannot run. Install ${missing}, ` +
        'or name brokers in ROOMLOG_TEST_BROKERS.';
    if (process.env.CI === 'true') throw new Error(notice);
    const warn = (): void => console.warn(`\nSKIPPED: ${notice}\n`);
    warn();
    return warn;
  }
  process.env.ROOMLOG_TEST_CAN_START_BROKER = 'true';
  if (named) return () => {};

  const broker = await startBroker();
  process.env.ROOMLOG_TEST_BROKERS = broker.address;
  process.env.ROOMLOG_TEST_BROKER_FOLDER = broker.folder;
  return () => broker.stop();
}
