import type { Topic } from '../log.js';
import { BATCH_BYTES } from './appender.js';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

export type TopicConfig = Readonly<Record<string, string>>;

export interface Durability {
  readonly replicas: number;
  readonly fsync: boolean;
}

/** What each topic must have, or records could be lost or their times be a producer's. */
const REQUIRED: Record<Topic, TopicConfig> = {
  commands: { 'cleanup.policy': 'delete', 'message.timestamp.type': 'LogAppendTime' },
  events: { 'cleanup.policy': 'delete', 'retention.ms': '-1', 'retention.bytes': '-1' },
  vault: { 'cleanup.policy': 'compact' },
};

/** How long erased personal data may stay on the brokers. Only a closed segment is deleted or compacted. */
const ERASURE: Record<Topic, Readonly<Record<string, number>>> = {
  commands: { 'retention.ms': DAY_MS, 'segment.ms': HOUR_MS },
  events: {},
  vault: { 'segment.ms': 6 * HOUR_MS, 'max.compaction.lag.ms': 12 * HOUR_MS },
};

export function replicasFor(brokers: number): number {
  return Math.min(brokers, 3);
}

/** Everything that matters is set on the topic, so a broker's defaults cannot change it. */
export function configFor(topic: Topic, durability: Durability): TopicConfig {
  return {
    'message.timestamp.type': 'LogAppendTime',
    'retention.bytes': '-1',
    ...Object.fromEntries(Object.entries(ERASURE[topic]).map(([name, ms]) => [name, String(ms)])),
    ...Object.fromEntries(Object.entries(minimums(durability)).map(([name, least]) => [name, String(least)])),
    ...required(topic, durability),
  };
}

/** The settings that must change before the topic is safe, as `name=value (it is value)`. */
export function unsafeSettings(topic: Topic, config: TopicConfig, durability: Durability): string[] {
  return [
    ...Object.entries(required(topic, durability)).filter(([name, value]) => config[name] !== value),
    ...Object.entries(minimums(durability)).filter(([name, least]) => !(Number(config[name]) >= least)),
  ].map(([name, value]) => `${name}=${value} (it is ${config[name] ?? 'not set'})`);
}

/** The settings that keep erased data for longer than the manual says. They lose nothing, so they are allowed. */
export function lingeringSettings(topic: Topic, config: TopicConfig): string[] {
  return Object.entries(ERASURE[topic])
    .filter(([name, most]) => Number(config[name]) < 0 || Number(config[name]) > most)
    .map(([name, most]) => `${name}=${most} (it is ${config[name]})`);
}

function required(topic: Topic, { replicas, fsync }: Durability): TopicConfig {
  return {
    ...REQUIRED[topic],
    'unclean.leader.election.enable': 'false',
    ...(replicas === 1 && fsync ? { 'flush.messages': '1' } : {}),
  };
}

function minimums({ replicas }: Durability): Record<string, number> {
  return { 'min.insync.replicas': Math.min(replicas, 2), 'max.message.bytes': BATCH_BYTES };
}
