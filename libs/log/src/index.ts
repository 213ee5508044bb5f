export * from './batcher.js';
export * from './log.js';
export * from './kafka/partitioner.js';
export * from './kafka/kafka-log.js';
