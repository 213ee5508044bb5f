import { brokers } from '../kafka/shared-broker.js';
import type { SystemOptions } from './topology.js';

export interface Deployment {
  readonly name: string;
  readonly options: SystemOptions;
  /** For `test.skipIf`: it needs brokers, and there are none. */
  readonly skip: boolean;
}

const deployment = (name: string, options: SystemOptions): Deployment => ({
  name,
  options,
  skip: options.log === 'kafka' && !brokers,
});

export const embedded = deployment('on the embedded log', { log: 'embedded' });
export const kafka = deployment('on Kafka', { log: 'kafka' });
export const embeddedProcess = deployment('on the embedded log, as a process', { log: 'embedded', processes: true });
export const kafkaProcess = deployment('on Kafka, as one process', { log: 'kafka', processes: true, together: true });
export const kafkaProcesses = deployment('on Kafka, as separate processes', {
  log: 'kafka',
  processes: true,
  sites: 3,
  aggregators: 2,
});

/** Both logs, in this process. */
export const bothLogs = [embedded, kafka];

/** For `describe.each(deployments)('$name', ({ options, skip }) => …)`. */
export const deployments = [embedded, kafkaProcesses];
