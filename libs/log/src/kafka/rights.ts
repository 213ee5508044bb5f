import { LogSetupError } from '../log.js';
import { errorType } from './internals.js';

type Operation = 'Read' | 'Write' | 'Describe' | 'DescribeConfigs';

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
