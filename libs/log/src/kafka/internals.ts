// The parts of kafkajs below its producer and consumer. They have no published types, so its version is pinned.
import type { Broker as PublishedBroker, ISocketFactory, Logger } from 'kafkajs';
// @ts-expect-error untyped
import UntypedBroker from 'kafkajs/src/broker/index.js';
// @ts-expect-error untyped
import loggers from 'kafkajs/src/loggers/index.js';
// @ts-expect-error untyped
import UntypedPool from 'kafkajs/src/network/connectionPool.js';
// @ts-expect-error untyped
import errors from 'kafkajs/src/protocol/error.js';
// @ts-expect-error untyped
import metadataVersions from 'kafkajs/src/protocol/requests/metadata/index.js';
import type { KafkaSettings } from './settings.js';
import { METADATA_VERSION, readMetadata, type Metadata } from './wire/metadata.js';

export type { Metadata, TopicMetadata } from './wire/metadata.js';

interface Protocol<Answer> {
  readonly request: object;
  readonly response: { decode(payload: Buffer): Answer; parse(answer: Answer): Answer };
}

export interface Connection {
  readonly requestQueue: {
    readonly pending: readonly unknown[];
    push(request: {
      entry: { correlationId: number; resolve(answer: { payload: Buffer }): void; reject(error: Error): void };
      expectResponse: boolean;
      sendRequest(): void;
    }): void;
    maybeThrottle(ms: number): void;
    scheduleCheckPendingRequests(): void;
  };
  /** Does nothing while the last sign-in holds. */
  authenticate(): Promise<void>;
  failIfNotConnected(): void;
  nextCorrelationId(): number;
  send<Answer>(protocol: Protocol<Answer>): Promise<Answer>;
}

interface Pool {
  readonly pool: readonly [Connection, Connection];
}

interface PoolOptions {
  readonly host: string;
  readonly port: number;
  readonly clientId: string;
  readonly logger: Logger;
  readonly sasl: KafkaSettings['sasl'];
  readonly socketFactory: ISocketFactory;
  readonly connectionTimeout: number;
  readonly enforceRequestTimeout: boolean;
}

interface Member {
  readonly groupId: string;
  readonly memberId: string;
}

export interface NewTopic {
  readonly topic: string;
  readonly numPartitions: number;
  readonly replicationFactor: number;
  readonly configEntries: { name: string; value: string }[];
}

export interface Broker extends Pick<PublishedBroker, 'connect'> {
  listOffsets(request: {
    isolationLevel: number;
    topics: { topic: string; partitions: { partition: number; timestamp: number }[] }[];
  }): Promise<{ responses: { partitions: { partition: number; offset: string }[] }[] }>;
  createTopics(request: { timeout: number; topics: NewTopic[] }): Promise<unknown>;
  describeConfigs(request: {
    resources: { type: number; name: string }[];
  }): Promise<{ resources: { configEntries: { configName: string; configValue: string }[] }[] }>;
  findGroupCoordinator(request: {
    groupId: string;
    coordinatorType: number;
  }): Promise<{ coordinator: { host: string; port: number } }>;
  joinGroup(
    request: Member & {
      sessionTimeout: number;
      rebalanceTimeout: number;
      groupProtocols: { name: string; metadata: Buffer }[];
    },
  ): Promise<{ generationId: number; memberId: string; members: { memberId: string; memberMetadata: Buffer }[] }>;
  syncGroup(
    request: Member & { generationId: number; groupAssignment: { memberId: string; memberAssignment: Buffer }[] },
  ): Promise<{ memberAssignment: Buffer }>;
  heartbeat(request: Member & { groupGenerationId: number }): Promise<unknown>;
  leaveGroup(request: Member): Promise<unknown>;
}

export interface ProtocolError extends Error {
  readonly type: string;
  readonly retriable: boolean;
}

export const ConnectionPool: new (options: PoolOptions) => Pool = UntypedPool;
export const Broker: new (options: { connectionPool: Pool; logger: Logger }) => Broker = UntypedBroker;
export const errorFromCode: (code: number) => ProtocolError = errors.createErrorFromCode;

/** Every failure reaches us as an error too, and kafkajs's own lines can hold what was sent. */
export const silence: Logger = loggers.createLogger({ level: 0, logCreator: () => () => {} });

/** Kafka's name for the error, such as NOT_LEADER_FOR_PARTITION, if a broker gave it. */
export function errorType(error: unknown): string | undefined {
  return (error as Partial<ProtocolError> | undefined)?.type;
}

/** kafkajs throws the whole answer away if one partition has no leader, which would stop all the others. */
export function metadataProtocol(topics: readonly string[]): Protocol<Metadata> {
  const { request }: Protocol<Metadata> = metadataVersions.protocol({ version: 6 })({
    topics,
    allowAutoTopicCreation: false,
  });
  return {
    request: { ...request, apiVersion: METADATA_VERSION },
    response: { decode: readMetadata, parse: (metadata) => metadata },
  };
}
