import type { KafkaInspection } from '@roomlog/log';
import { counted, type Findings } from './findings.js';

const MOST_NAMED = 3;

export async function checkBrokers(findings: Findings, kafka: KafkaInspection): Promise<void> {
  const brokers = await kafka.brokers();
  for (const { address, silence } of brokers) {
    if (!silence) findings.ok('brokers', `${address} answers.`);
    else
      findings.fail('brokers', `${address} does not answer: ${silence}. Start it, or mend its advertised.listeners.`);
  }
  if (brokers.length < 3) {
    const risk = 'so booking stops if one is lost. Run three';
    findings.warn('brokers', `the cluster has ${counted(brokers.length, 'broker')} up, ${risk}.`);
  }
}

function named(partitions: readonly { name: string }[]): string {
  const names = partitions.slice(0, MOST_NAMED).map(({ name }) => name);
  return names.join(', ') + (partitions.length > MOST_NAMED ? ` and ${partitions.length - MOST_NAMED} more` : '');
}

/** @returns whether there is a log that can be read */
export async function checkTopics(
  findings: Findings,
  kafka: Pick<KafkaInspection, 'partitions' | 'checkTopics'>,
): Promise<boolean> {
  const { partitions } = kafka;
  const stopped = partitions.filter(({ hasLeader, replicas, inStep }) => !hasLeader || inStep < Math.min(replicas, 2));
  const thin = partitions.filter((partition) => partition.inStep < partition.replicas && !stopped.includes(partition));
  if (stopped.length > 0)
    findings.fail('topics', `nothing can be written to ${named(stopped)}. Bring back the brokers that hold them.`);
  if (thin.length > 0)
    findings.warn('topics', `a replica of ${named(thin)} is not in step. Stop no broker until it has caught up.`);

  const missing = await findings.attempt('topics', () => kafka.checkTopics((text) => findings.warn('topics', text)));
  if (!missing) return false;
  if (missing.length > 0) {
    const advice = 'A first start creates them. If this is not the first, check --brokers and --prefix';
    findings.warn('topics', `there is no ${missing.join(', ')}. ${advice}.`);
    return false;
  }
  findings.ok('topics', "their partitions, replicas and settings are safe, and this user's rights on them suffice.");
  return stopped.length === 0;
}
