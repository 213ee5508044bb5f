import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { Personal, Request } from '@roomlog/contracts';
import { REMEMBERED_FOR } from '@roomlog/domain';
import { sha256 } from '@roomlog/log';
import { headerOf, type Call } from '../access/access.js';
import { invalid, Problem, Undecided } from '../http/problem.js';
import { PersonalValues } from '../replica/personal-values.js';
import { hashPassword, isPasswordOf } from '../sessions/passwords.js';
import { DEFAULT_PATIENCE, SiteSettings } from '../site-settings.js';
import { Answers, type Answer } from './answers.js';
import { Replies, type AnswerBody } from './replies.js';
import { Submitter, type Submission } from './submitter.js';

const MAX_KEY_LENGTH = 255;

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
      after: undefined,
      newAddress: undefined,
      repeat,
      other: 'other' in value ? { ...value.other, roomId: undefined } : undefined,
      ...anyRoom,
    }),
  );
}

/** Takes a caller's write to the log, and brings the answer back. */
@Injectable()
export class Desk {
  constructor(
    private readonly settings: SiteSettings,
    private readonly submitter: Submitter,
    private readonly answers: Answers,
    private readonly values: PersonalValues,
    private readonly replies: Replies,
  ) {}

  /** @param password joins the personal data, as a hash */
  async ask(call: Call, request: Request, details?: Personal, password?: string): Promise<AnswerBody> {
    const personal = password === undefined ? details : { ...details, passwordHash: await hashPassword(password) };
    return this.#ask(call, '', request, personal, password);
  }

  /** For a call that makes two commands, and has one key for both. */
  askBeside(call: Call, request: Request): Promise<AnswerBody> {
    return this.#ask(call, request.type, request);
  }

  async #ask(call: Call, part: string, request: Request, personal?: Personal, password?: string): Promise<AnswerBody> {
    const actor = call.caller.id;
    const key = headerOf(call, 'idempotency-key');
    const id = key === undefined ? this.submitter.newId() : commandIdOf(actor + part, key);
    const answer = await (key === undefined
      ? this.#submit({ id, actor, request, personal })
      : this.#submitOnce({ id, remember: true, actor, request, personal }, password));
    if (!answer) throw new Undecided(id);
    return this.replies.to(answer, call);
  }

  #submit(submission: Submission): Promise<Answer | undefined> {
    return this.submitter.submit(submission, this.settings.patience ?? DEFAULT_PATIENCE);
  }

  /** The room's partition is what stops a retry. Looking here first also catches a key reused for another room. */
  async #submitOnce(submission: Submission, password?: string): Promise<Answer | undefined> {
    const earlier = await this.answers.findRemembered(submission.id);
    const answer = earlier && earlier.at > Date.now() - REMEMBERED_FOR ? earlier : await this.#submit(submission);
    if (!answer || (await this.#isAnswerTo(submission, answer, password))) return answer;
    throw new Problem(422, 'idempotency-key-reused', 'This Idempotency-Key was already used for a different request.');
  }

  async #isAnswerTo(
    { request, personal = {} }: Submission,
    { command, value, stored: atHand }: Answer,
    password?: string,
  ): Promise<boolean> {
    if (!isDeepStrictEqual(comparable(request), comparable(command.request))) return false;
    const stored = value && (await this.values.read([value], [atHand])).get(value);
    if (!stored || stored.erased) return true;
    if (!isDeepStrictEqual(comparable(personal), comparable(stored))) return false;
    return stored.passwordHash === personal.passwordHash || isPasswordOf(stored.passwordHash ?? '', password ?? '');
  }
}

function commandIdOf(actor: string, key: string): string {
  if (key === '' || key.length > MAX_KEY_LENGTH) {
    throw invalid({ field: 'Idempotency-Key', message: `must be 1 to ${MAX_KEY_LENGTH} characters` });
  }
  return sha256(`${actor}\n${key}`).slice(0, 24);
}
