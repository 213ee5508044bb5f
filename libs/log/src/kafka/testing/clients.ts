import kafkajs, { type Admin, type Producer, type ProducerConfig } from 'kafkajs';
import { onTestFinished } from 'vitest';
import { brokers, uniquePrefix } from '../../../../../test/kafka/shared-broker.js';
import { TOPICS, type Log, type Topic } from '../../log.js';
import { openKafkaLog, type KafkaSettings } from '../kafka-log.js';
import { configFor, type TopicConfig } from '../topic-rules.js';

/** A log that closes when the test ends. By default it has new topics on the shared broker. */
export async function openLog(settings: Partial<KafkaSettings> = {}): Promise<Log> {
  const defaults = { brokers: brokers ?? [], prefix: uniquePrefix(), fsync: false, create: true };
  const log = await openKafkaLog({ ...defaults, ...settings });
  onTestFinished(() => log.close());
  return log;
}

/** kafkajs as any other program would use it. */
export function outsider(addresses = brokers ?? []): kafkajs.Kafka {
  const retry = { initialRetryTime: 100, maxRetryTime: 500, retries: 40 };
  return new kafkajs.Kafka({ brokers: addresses, logLevel: kafkajs.logLevel.NOTHING, retry });
}

export async function connected<Client extends Pick<Admin, 'connect' | 'disconnect'>>(client: Client): Promise<Client> {
  await client.connect();
  onTestFinished(() => client.disconnect());
  return client;
}

export function outsideProducer(config: ProducerConfig = {}): Promise<Producer> {
  return connected(outsider().producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner, ...config }));
}

/** Creates topics as an operator might, right but for the given changes, and returns their prefix. */
export async function handMadeTopics(
  changes: Partial<Record<Topic, TopicConfig>>,
  partitions: Partial<Record<Topic, number>> = {},
): Promise<string> {
  const prefix = uniquePrefix();
  const admin = await connected(outsider().admin());
  const replicas = Math.min((await admin.describeCluster()).brokers.length, 3);
  const topics = TOPICS.map((topic) => ({
    topic: prefix + topic,
    numPartitions: partitions[topic] ?? 1,
    replicationFactor: replicas,
    configEntries: Object.entries({ ...configFor(topic, { replicas, fsync: false }), ...changes[topic] }).map(
      ([name, value]) => ({ name, value }),
    ),
  }));
  await admin.createTopics({ topics, waitForLeaders: false });
  return prefix;
}
