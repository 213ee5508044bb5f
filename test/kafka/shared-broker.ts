import { randomBytes } from 'node:crypto';

/** The brokers that all suites share. Where there are none, a suite that needs them skips. */
export const brokers: string[] | undefined = process.env.ROOMLOG_TEST_BROKERS
  ? process.env.ROOMLOG_TEST_BROKERS.split(',')
  : undefined;

/** Known only of a broker that the suites started themselves. */
export const brokerFolder: string | undefined = process.env.ROOMLOG_TEST_BROKER_FOLDER;

/** Whether a suite can start a broker of its own, to stop, hang or secure it. */
export const canStartBroker: boolean = process.env.ROOMLOG_TEST_CAN_START_BROKER === 'true';

/** Keeps one test's topics and group apart from all others. */
export function uniquePrefix(): string {
  return `test-${randomBytes(6).toString('hex')}-`;
}
