import { Reader } from './bytes.js';

/** The first that gives leaders' epochs. kafkajs stops at 6, whose request is the same. */
export const METADATA_VERSION = 7;

export interface PartitionMetadata {
  readonly partitionId: number;
  readonly leader: number;
  /** It grows with each change of leader. */
  readonly leaderEpoch: number;
  readonly replicas: number[];
  /** The replicas that are in step. */
  readonly isr: number[];
}

export interface TopicMetadata {
  readonly topic: string;
  readonly topicErrorCode: number;
  readonly partitionMetadata: readonly PartitionMetadata[];
}

export interface Metadata {
  readonly controllerId: number;
  readonly brokers: readonly { nodeId: number; host: string; port: number }[];
  readonly topicMetadata: readonly TopicMetadata[];
}

export function readMetadata(payload: Buffer): Metadata & { clientSideThrottleTime: number } {
  const reader = new Reader(payload);
  const list = <Item>(read: () => Item): Item[] => Array.from({ length: reader.int32() }, read);
  const nodes = (): number[] => list(() => reader.int32());
  const skipOptionalName = (): number => reader.skip(Math.max(0, reader.int16()));

  const clientSideThrottleTime = reader.int32();
  const brokers = list(() => {
    const broker = { nodeId: reader.int32(), host: reader.name(), port: reader.int32() };
    skipOptionalName(); // its rack
    return broker;
  });
  skipOptionalName(); // the cluster's id
  const controllerId = reader.int32();
  const topicMetadata = list(() => {
    const [topicErrorCode, topic] = [reader.int16(), reader.name()];
    reader.skip(1); // whether it is internal
    const partitionMetadata = list(() => {
      reader.skip(2); // an error, which only says that there is no leader
      const [partitionId, leader, leaderEpoch] = [reader.int32(), reader.int32(), reader.int32()];
      const partition = { partitionId, leader, leaderEpoch, replicas: nodes(), isr: nodes() };
      nodes(); // those that are offline
      return partition;
    });
    return { topic, topicErrorCode, partitionMetadata };
  });
  return { clientSideThrottleTime, brokers, controllerId, topicMetadata };
}
