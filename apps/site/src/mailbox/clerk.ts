import { Injectable } from '@nestjs/common';
import type { Personal, Refusal, Request } from '@roomlog/contracts';
import { sha256 } from '@roomlog/log';
import { Undecided } from '../http/problem.js';
import { Submitter } from '../requests/submitter.js';
import { DEFAULT_PATIENCE, SiteSettings } from '../site-settings.js';

/** Sends an invitation's commands under ids that follow from what they are for, so a second try or site repeats none. */
@Injectable()
export class Clerk {
  constructor(
    private readonly settings: SiteSettings,
    private readonly submitter: Submitter,
  ) {}

  /** @throws {Undecided}, or a Problem with 503, if the mail must wait. */
  async send(purpose: unknown[], actor: string, request: Request, personal?: Personal): Promise<Refusal | undefined> {
    for (let attempt = 0; ; attempt++) {
      const id = sha256(JSON.stringify([purpose, attempt])).slice(0, 24);
      const submission = { id, remember: true, actor, request, personal } as const;
      const answer = await this.submitter.submit(submission, this.settings.patience ?? DEFAULT_PATIENCE);
      if (!answer) throw new Undecided(id);
      if (answer.outcome.status === 'accepted') return undefined;
      const { refusal } = answer.outcome;
      // These say nothing of the request, and are remembered like any answer.
      if (refusal.reason !== 'late' && refusal.reason !== 'timed-out') return refusal;
      if (answer.command.deadline > Date.now() && refusal.reason === 'late') throw new Undecided(id);
    }
  }
}
