import { expect, test } from 'vitest';
import { Leaders } from './leaders.js';
import type { Metadata } from './wire/metadata.js';

const says = (leader: number, leaderEpoch: number): Metadata => ({
  controllerId: 1,
  brokers: [1, 2].map((nodeId) => ({ nodeId, host: `kafka${nodeId}`, port: 9092 })),
  topicMetadata: [
    {
      topic: 'events',
      topicErrorCode: 0,
      partitionMetadata: [{ partitionId: 0, leader, leaderEpoch, replicas: [1, 2], isr: [1, 2] }],
    },
  ],
});

function leaderAfter(...answers: [Metadata, seconds: number][]): string | undefined {
  const leaders = new Leaders();
  for (const [metadata, seconds] of answers) leaders.learn(metadata, seconds * 1000);
  return leaders.of('events', 0);
}

test('a broker that has missed its own replacement is not believed, whenever it answers', () => {
  expect(leaderAfter([says(1, 4), 0], [says(2, 5), 1])).toBe('kafka2:9092');
  expect(leaderAfter([says(2, 5), 0], [says(1, 4), 1])).toBe('kafka2:9092');
  expect(leaderAfter([says(2, 5), 0], [says(2, 5), 600], [says(1, 4), 601])).toBe('kafka2:9092');
});

test('a partition can lose its leader', () => {
  expect(leaderAfter([says(1, 4), 0], [says(-1, 5), 1], [says(1, 4), 2])).toBeUndefined();
});

test('a broker that is still starting, and knows no topics, takes no leader away', () => {
  expect(leaderAfter([says(1, 4), 0], [{ controllerId: -1, brokers: [], topicMetadata: [] }, 1])).toBe('kafka1:9092');
});

test('a topic that was made anew is followed once nobody names the old epoch', () => {
  expect(leaderAfter([says(2, 5), 0], [says(1, 0), 20], [says(1, 0), 31])).toBe('kafka1:9092');
});
