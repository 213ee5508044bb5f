import type { Role } from './roles.js';

export interface KafkaSettings {
  readonly brokers: readonly string[];
  /** Goes before the topics' names and the group's. It may be empty. */
  readonly prefix: string;
  /** For new topics. If it is given and existing topics differ, boot is refused. */
  readonly partitions?: number;
  /** False leaves `flush.messages=1` off a single broker's topics, and boot does not ask for it. */
  readonly fsync: boolean;
  /** False for tools that only visit a log: missing topics are then an error, and settings are not checked. */
  readonly create: boolean;
  /** Boot checks that this user has the rights of each. */
  readonly roles?: readonly Role[];
  /** PEM text. */
  readonly tls?: { readonly ca?: string; readonly cert?: string; readonly key?: string };
  readonly sasl?: {
    readonly mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512';
    readonly username: string;
    readonly password: string;
  };
}
