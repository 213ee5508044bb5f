import { LogSetupError, type Topic } from '../log.js';
import { errorType } from './internals.js';

export type Operation = 'Read' | 'Write' | 'Describe' | 'DescribeConfigs';

/** What each kind of process does with the topics. The table in docs/kafka.md is tested against it. */
export const NEEDS = {
  site: { commands: ['Write'], events: ['Read'], vault: ['Read'] },
  aggregator: { commands: ['Read', 'Write'], events: ['Read', 'Write'], vault: ['Write'] },
  backup: { commands: [], events: ['Read'], vault: ['Read'] },
  follow: { commands: [], events: ['Read'], vault: [] },
  restore: { commands: [], events: ['Read', 'Write'], vault: ['Write'] },
  load: { commands: ['Write'], events: ['Read'], vault: [] },
} as const satisfies Record<string, Record<Topic, readonly Operation[]>>;

export type Role = keyof typeof NEEDS;

export class MissingRightError extends LogSetupError {
  constructor(right: string, advice = 'See the ACLs in docs/kafka.md.') {
    super(`Kafka does not allow this user ${right}. ${advice}`);
  }
}

export function isDenial(error: unknown): boolean {
  return errorType(error) === 'TOPIC_AUTHORIZATION_FAILED';
}

/** Kafka's own refusal names neither the topic nor the operation. Any other error stays as it is. */
export function explained(error: unknown, operation: Operation, topic: string): unknown {
  return isDenial(error) ? new MissingRightError(`${operation} on the topic ${topic}`) : error;
}
