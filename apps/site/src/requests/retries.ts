import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { Personal, Request } from '@roomlog/contracts';
import { Problem } from '../http/problem.js';
import { PersonalValues } from '../replica/personal-values.js';
import { isPasswordOf } from '../sessions/passwords.js';
import type { Answer } from './answers.js';

/**
 * As the log would hold it, less what can differ between two copies: a salted hash, the caller's rights, and what this site
 * has worked out from a rule, from where bookings lie or from how far it has read.
 */
function comparable(value: Request | Personal): unknown {
  const repeat = 'repeat' in value && value.repeat?.starts ? value.repeat.rrule : undefined;
  const anyRoom = 'anyOf' in value && value.anyOf && { roomId: undefined, anyOf: value.anyOf.hotelId };
  return JSON.parse(
    JSON.stringify({
      ...value,
      passwordHash: undefined,
      standing: undefined,
      mayBackdate: undefined,
      arrivedAt: undefined,
      at: undefined,
      after: undefined,
      newAddress: undefined,
      repeat,
      other: 'other' in value ? { ...value.other, roomId: undefined } : undefined,
      ...anyRoom,
    }),
  );
}

export function isAlike<Value extends Request | Personal>(one: Value, other: Value): boolean {
  return isDeepStrictEqual(comparable(one), comparable(other));
}

export function keyReused(): Problem {
  return new Problem(422, 'idempotency-key-reused', 'This Idempotency-Key was already used for a different request.');
}

/** Tells a retry from another request under the same key. */
@Injectable()
export class Retries {
  constructor(private readonly values: PersonalValues) {}

  async isAnswerTo(
    { request, personal = {} }: { request: Request; personal?: Personal },
    { command, value, stored: atHand }: Answer,
    password?: string,
  ): Promise<boolean> {
    if (!isAlike(request, command.request)) return false;
    const stored = value && (await this.values.read([value], [atHand])).get(value);
    if (!stored || stored.erased) return true;
    if (!isAlike(personal, stored)) return false;
    return stored.passwordHash === personal.passwordHash || isPasswordOf(stored.passwordHash ?? '', password ?? '');
  }
}
