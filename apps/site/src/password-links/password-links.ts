import { Injectable } from '@nestjs/common';
import type { Instant, User } from '@roomlog/contracts';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import { Positions } from '../replica/positions.js';
import { problemOf } from '../requests/refusals.js';
import { Submitter } from '../requests/submitter.js';
import { hashPassword } from '../sessions/passwords.js';
import { DEFAULT_PATIENCE, SiteSettings } from '../site-settings.js';
import { holderOf, linkTokenFor, linkWith, type Signer } from './link-token.js';

/** Links on which a user chooses a password. Making one writes nothing, and the log lets it be used once. */
@Injectable()
export class PasswordLinks {
  constructor(
    private readonly settings: SiteSettings,
    private readonly directory: DirectoryView,
    private readonly positions: Positions,
    private readonly submitter: Submitter,
  ) {}

  /** Its origin is never the request's, which the sender chooses. */
  linkFor(user: User, expires: Instant): string {
    const { mail, publicUrl = mail?.publicUrl } = this.settings;
    return linkWith(linkTokenFor(user, expires, this.#signer()), publicUrl);
  }

  async holderOf(token: string): Promise<User> {
    await this.positions.catchUp();
    const user = holderOf(token, this.directory.state.users, this.#signer(), Date.now());
    if (!user) throw problemOf({ reason: 'link-spent' });
    return user;
  }

  /** Gives the user as they then stand. */
  async use(token: string, password: string): Promise<User> {
    const { id: userId, passwordSetIn, values } = await this.holderOf(token);
    const request = { type: 'ChoosePassword', userId, passwordSetIn, emailValue: values.email } as const;
    const personal = { passwordHash: await hashPassword(password) };
    const submission = { id: this.submitter.newId(), actor: userId, request, personal };
    const answer = await this.submitter.submit(submission, this.settings.patience ?? DEFAULT_PATIENCE);
    // A status URL would be of no use to one who is not signed in.
    if (!answer) {
      const advice = 'If the new password does not work in a minute, use the link again.';
      throw new Problem(503, 'site-behind', `The log has not answered yet. ${advice}`);
    }
    if (answer.outcome.status === 'refused') throw problemOf(answer.outcome.refusal);
    const [event] = answer.outcome.events;
    if (event?.type !== 'UserChanged') throw new Error('a password was chosen, but no user was changed');
    return event.user;
  }

  #signer(): Signer {
    return { logId: this.directory.state.log?.id ?? '', tokenKey: this.directory.key('tokenKey') };
  }
}
