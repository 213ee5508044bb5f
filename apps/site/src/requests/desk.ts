import { Injectable } from '@nestjs/common';
import type { Personal, Request } from '@roomlog/contracts';
import { REMEMBERED_FOR } from '@roomlog/domain';
import { sha256 } from '@roomlog/log';
import { headerOf, type Call } from '../access/access.js';
import { invalid, Undecided } from '../http/problem.js';
import { Queue } from '../queue/queue.js';
import { hashPassword } from '../sessions/passwords.js';
import { DEFAULT_PATIENCE, SiteSettings } from '../site-settings.js';
import { Answers, type Answer } from './answers.js';
import { Replies, type AnswerBody } from './replies.js';
import { keyReused, Retries } from './retries.js';
import { Submitter, type Submission } from './submitter.js';

const MAX_KEY_LENGTH = 255;

/** Takes a caller's write to the log, and brings the answer back. */
@Injectable()
export class Desk {
  constructor(
    private readonly settings: SiteSettings,
    private readonly submitter: Submitter,
    private readonly answers: Answers,
    private readonly retries: Retries,
    private readonly replies: Replies,
    private readonly queue: Queue,
  ) {}

  /** @param password joins the personal data, as a hash */
  async ask(call: Call, request: Request, details?: Personal, password?: string): Promise<AnswerBody> {
    const personal = password === undefined ? details : { ...details, passwordHash: await hashPassword(password) };
    return this.#ask(call, '', request, personal, password);
  }

  /** For a call that makes several commands, and has one key for all. `part` tells them apart. */
  askBeside(call: Call, request: Request, personal?: Personal, part: string = request.type): Promise<AnswerBody> {
    return this.#ask(call, part, request, personal);
  }

  /** A fresh id, which a retry with the same key gets again. */
  idFor(call: Call, part: string): string {
    const key = headerOf(call, 'idempotency-key');
    return key === undefined ? this.submitter.newId() : commandIdOf(call.caller.id + part, key);
  }

  async #ask(call: Call, part: string, request: Request, personal?: Personal, password?: string): Promise<AnswerBody> {
    const actor = call.caller.id;
    const id = this.idFor(call, part);
    const remember = headerOf(call, 'idempotency-key') === undefined ? undefined : true;
    const submission: Submission = { id, remember, actor, request, personal };
    const answer = await (submission.remember
      ? this.#submitOnce(submission, call, password)
      : this.#submit(submission, call));
    if (!answer) throw (await this.queue.adopt(submission, call)) ?? new Undecided(id);
    return this.replies.to(answer, call);
  }

  #submit(submission: Submission, call: Call): Promise<Answer | undefined> {
    return this.queue.concerns(submission) ? this.#submitInTurn(submission, call) : this.#submitNow(submission);
  }

  #submitNow(submission: Submission): Promise<Answer | undefined> {
    return this.submitter.submit(submission, this.settings.patience ?? DEFAULT_PATIENCE);
  }

  async #submitInTurn(submission: Submission, call: Call): Promise<Answer | undefined> {
    const instead = await this.queue.intercept(submission, call);
    if (instead) throw instead;
    return this.#submitNow(submission);
  }

  /** The room's partition is what stops a retry. Looking here first also catches a key reused for another room. */
  async #submitOnce(submission: Submission, call: Call, password?: string): Promise<Answer | undefined> {
    const earlier = await this.answers.findRemembered(submission.id);
    const answer = earlier && earlier.at > Date.now() - REMEMBERED_FOR ? earlier : await this.#submit(submission, call);
    if (!answer || (await this.retries.isAnswerTo(submission, answer, password))) return answer;
    throw keyReused();
  }
}

function commandIdOf(actor: string, key: string): string {
  if (key === '' || key.length > MAX_KEY_LENGTH) {
    throw invalid({ field: 'Idempotency-Key', message: `must be 1 to ${MAX_KEY_LENGTH} characters` });
  }
  return sha256(`${actor}\n${key}`).slice(0, 24);
}
