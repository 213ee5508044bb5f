import kafkajs from 'kafkajs';
import { DEFAULT_PARTITIONS, LogSetupError, TOPICS, type Topic } from '../log.js';
import { checkRights } from './check-rights.js';
import { addressOf, type Cluster } from './cluster.js';
import { errorFromCode, type Metadata, type NewTopic, type ProtocolError, type TopicMetadata } from './internals.js';
import { describe, logger } from './outage.js';
import { explained, isDenial, MissingRightError } from './rights.js';
import { configFor, lingeringSettings, replicasFor, unsafeSettings, type TopicConfig } from './topic-rules.js';

const UNKNOWN_TOPIC = 3;
const LEADER_NOT_AVAILABLE = 5;
const CREATION_MS = 10_000;

type Refusal = ProtocolError & { readonly topic?: string };
type Warn = (warning: string) => void;
type Partitions = TopicMetadata['partitionMetadata'];

export interface Prepared {
  readonly partitions: number;
  readonly vaultSegmentMs: number | undefined;
}

/**
 * Creates the topics that are missing, and checks them all. It never alters one:
 * kafkajs's `alterConfigs` resets every setting that it is not given.
 */
export async function prepareTopics(cluster: Cluster, first: Metadata): Promise<Prepared> {
  const { prefix, create } = cluster.settings;
  await checkRights(cluster);
  const missing = missingFrom(first, prefix);
  if (missing.length > 0 && !create) {
    const names = missing.map((topic) => prefix + topic).join(', ');
    throw new LogSetupError(`Kafka has no topic ${names}. Check --brokers and --prefix, or start Roomlog first.`);
  }
  if (missing.length > 0) await checkNoneWasLost(cluster, first, missing);
  const metadata = missing.length > 0 ? await createTopics(cluster, first, missing) : first;
  const partitions = checkPartitions(cluster, metadata);
  return { partitions, vaultSegmentMs: create ? await checkSettings(cluster, metadata) : undefined };
}

/** The same checks, creating nothing. Gives the names of the topics that are still to be made. */
export async function checkTopics(cluster: Cluster, metadata: Metadata, warn: Warn): Promise<string[]> {
  const { prefix } = cluster.settings;
  await checkRights(cluster);
  const missing = missingFrom(metadata, prefix);
  if (missing.length > 0) await checkNoneWasLost(cluster, metadata, missing);
  else {
    checkPartitions(cluster, metadata);
    await checkSettings(cluster, metadata, warn);
  }
  return missing.map((topic) => prefix + topic);
}

function missingFrom(metadata: Metadata, prefix: string): Topic[] {
  return TOPICS.filter((topic) => partitionsOf(metadata, prefix + topic).length === 0);
}

/** Making a deleted topic afresh would hide the loss, and start its offsets again. */
async function checkNoneWasLost(cluster: Cluster, metadata: Metadata, missing: readonly Topic[]): Promise<void> {
  const { prefix } = cluster.settings;
  for (const name of TOPICS.filter((topic) => !missing.includes(topic)).map((topic) => prefix + topic)) {
    const partitions = partitionsOf(metadata, name).map((_, partition) => partition);
    const bounds = await cluster.retry(`find the ends of ${name}`, () => cluster.bounds(name, partitions));
    if (bounds.every(({ end }) => end === 0)) continue;
    // Another process may have made the rest, and written, since the first look.
    const fresh = await cluster.metadata();
    const lost = missing.find((topic) => partitionsOf(fresh, prefix + topic).length === 0);
    if (!lost) return;
    throw new LogSetupError(
      `Kafka has no topic ${prefix}${lost}, though ${name} is in use. Bring it back, or start a new log with another --prefix.`,
    );
  }
}

function partitionsOf({ topicMetadata }: Metadata, name: string): Partitions {
  const { topicErrorCode = UNKNOWN_TOPIC, partitionMetadata = [] } = topicMetadata.find((t) => t.topic === name) ?? {};
  if ([0, UNKNOWN_TOPIC, LEADER_NOT_AVAILABLE].includes(topicErrorCode)) return partitionMetadata;
  const error = errorFromCode(topicErrorCode);
  if (isDenial(error)) throw new MissingRightError(`Describe on the topic ${name}`);
  throw new LogSetupError(`Kafka refuses the topic ${name}: ${describe(error)}`);
}

async function createTopics(cluster: Cluster, metadata: Metadata, missing: readonly Topic[]): Promise<Metadata> {
  const { prefix, partitions, fsync } = cluster.settings;
  const existing = Math.max(...TOPICS.map((topic) => partitionsOf(metadata, prefix + topic).length));
  const replicas = replicasFor(metadata.brokers.length);
  const topics = missing.map((topic) => ({
    topic: prefix + topic,
    numPartitions: existing || (partitions ?? DEFAULT_PARTITIONS),
    replicationFactor: replicas,
    configEntries: Object.entries(configFor(topic, { replicas, fsync })).map(([name, value]) => ({ name, value })),
  }));

  await cluster.retry('create the topics', () => askToCreate(cluster, topics));

  // kafkajs's own wait for leaders can fail while they are chosen.
  return cluster.retry('find the new topics', async () => {
    const fresh = await cluster.metadata();
    const led = (found: Partitions): boolean => found.length > 0 && found.every(({ leader }) => leader >= 0);
    if (!topics.every(({ topic }) => led(partitionsOf(fresh, topic)))) throw new Error('they have no leaders yet');
    return fresh;
  });
}

async function askToCreate(cluster: Cluster, topics: NewTopic[]): Promise<void> {
  const { brokers, controllerId } = await cluster.metadata();
  const controller = brokers.find(({ nodeId }) => nodeId === controllerId);
  const line = controller ? cluster.line(addressOf(controller)) : cluster.anyLine();
  try {
    await line.call((broker) => broker.createTopics({ topics, timeout: CREATION_MS }), CREATION_MS);
  } catch (error) {
    const { errors = [error as Refusal] } = error as { errors?: Refusal[] };
    // Another process may be creating them too.
    const refusal = errors.find(({ type }) => type !== 'TOPIC_ALREADY_EXISTS');
    if (!refusal) return;
    if (isDenial(refusal)) {
      const right = `Create on the topic ${refusal.topic ?? topics[0]?.topic}`;
      throw new MissingRightError(right, 'It does not exist yet: start an aggregator first, or check --prefix.');
    }
    throw refusal.retriable ? refusal : new LogSetupError(`Kafka could not create the topics: ${describe(refusal)}`);
  }
}

function checkPartitions({ settings: { prefix, partitions } }: Cluster, metadata: Metadata): number {
  const counts = TOPICS.map((topic) => partitionsOf(metadata, prefix + topic).length);
  const count = Math.max(...counts);
  if (counts.some((other) => other !== count)) {
    const found = TOPICS.map((topic, index) => `${prefix}${topic} has ${counts[index]}`).join(', ');
    throw new LogSetupError(
      `The topics must have the same number of partitions, but ${found}. ` +
        'Rooms are tied to their partitions, so bring back the topics as they were, or use another --prefix.',
    );
  }
  if (partitions !== undefined && partitions !== count) {
    throw new LogSetupError(
      `The topics have ${count} partitions, not ${partitions}, and the number is fixed. Leave out --partitions.`,
    );
  }
  return count;
}

/** Gives the vault's `segment.ms`. */
async function checkSettings(
  cluster: Cluster,
  metadata: Metadata,
  warn: Warn = (text) => logger.warn(text),
): Promise<number> {
  const { prefix, fsync } = cluster.settings;
  const due = replicasFor(metadata.brokers.length);
  const changes: string[] = [];
  let segmentMs = 0;
  for (const topic of TOPICS) {
    const name = prefix + topic;
    const config = await readConfig(cluster, name);
    if (topic === 'vault') segmentMs = Number(config['segment.ms']);
    const replicas = Math.min(...partitionsOf(metadata, name).map((partition) => partition.replicas.length));
    if (replicas < due) changes.push(`give ${name} ${due} replicas (it has ${replicas})`);
    const unsafe = unsafeSettings(topic, config, { replicas, fsync });
    if (unsafe.length > 0) changes.push(`on ${name} set ${unsafe.join(', ')}`);
    const lingering = lingeringSettings(topic, config);
    if (lingering.length > 0) warn(`Erased data lingers in ${name}. Set ${lingering.join(', ')}.`);
  }
  if (changes.length === 0) return segmentMs;
  const hint = changes.join().includes('flush.messages') ? ' To do without flush.messages, pass --no-fsync.' : '';
  throw new LogSetupError(`Kafka's topics are not safe for Roomlog's history: ${changes.join('; ')}.${hint}`);
}

async function readConfig(cluster: Cluster, name: string): Promise<TopicConfig> {
  const request = { resources: [{ type: kafkajs.ConfigResourceTypes.TOPIC, name }] };
  const { resources } = await cluster.retry(`read the settings of ${name}`, () =>
    cluster
      .anyLine()
      .call((broker) => broker.describeConfigs(request))
      .catch((error: unknown) => {
        throw explained(error, 'DescribeConfigs', name);
      }),
  );
  const entries = resources.flatMap(({ configEntries }) => configEntries);
  return Object.fromEntries(entries.map(({ configName, configValue }) => [configName, configValue]));
}
