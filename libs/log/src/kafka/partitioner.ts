import kafkajs from 'kafkajs';
import { LRUCache } from 'lru-cache';

const murmur2 = kafkajs.Partitioners.DefaultPartitioner();

/** Where Kafka's own clients put a key. The embedded log does the same, so a history can move between the two. */
export function partitioner(partitions: number): (key: string) => number {
  const partitionMetadata = Array.from({ length: partitions }, (_, partitionId) => ({
    partitionId,
    partitionErrorCode: 0,
    leader: 0,
    replicas: [],
    isr: [],
  }));
  const known = new LRUCache<string, number>({
    max: 50_000,
    memoMethod: (key) => murmur2({ topic: '', partitionMetadata, message: { key, value: null } }),
  });
  return (key) => known.memo(key);
}
