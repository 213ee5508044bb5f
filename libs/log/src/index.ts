export * from './batcher.js';
export * from './log.js';
export * from './kafka/partitioner.js';
export * from './kafka/kafka-log.js';
export * from './batch-transport.js';
export * from './chain/chain-reader.js';
export * from './chain/seal.js';
export * from './embedded/embedded-log.js';
