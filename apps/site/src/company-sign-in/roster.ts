import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { Personal, Request, User } from '@roomlog/contracts';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import { problemOf } from '../requests/refusals.js';
import { Submitter } from '../requests/submitter.js';
import { DEFAULT_PATIENCE, SiteSettings } from '../site-settings.js';
import type { Colleague } from './colleague.js';

const ACTOR = 'company-sign-in';

const noRole = (): Problem =>
  new Problem(403, 'no-role', 'None of your groups at the company gives you a role here. Ask an admin.');

/** Keeps the users who sign in through the company as the company describes them. It writes only what has changed. */
@Injectable()
export class Roster {
  constructor(
    private readonly settings: SiteSettings,
    private readonly directory: DirectoryView,
    private readonly submitter: Submitter,
  ) {}

  /** Never by name or address, which would hand a local user's account to whoever is given the same at the company. */
  async admit(issuer: string, colleague: Colleague): Promise<User> {
    const { hotels } = this.directory.state;
    const { subject, username, name, email } = colleague;
    const roles = colleague.roles.filter(({ hotelId }) => hotelId === undefined || hotels.has(hotelId));
    const identity = JSON.stringify(['user', new URL(issuer).href, subject]);
    const usernameHash = this.directory.derive('company-sign-in', identity).toString('base64url');
    const old = this.#find(usernameHash);
    if (old?.retired) throw new Problem(403, 'user-retired', 'Your account here has been retired. Ask an admin.');
    if (old) await this.#update(old, { ...colleague, roles });
    else if (roles.length > 0) {
      const withEmail = email ? true : undefined;
      await this.#decide(
        { type: 'CreateUser', as: 'company', usernameHash, roles, withEmail },
        { username, name, email },
      );
    }
    const user = this.#find(usernameHash);
    if (!user || user.retired || roles.length === 0) throw noRole();
    return user;
  }

  /** One who is retired must be found too, or signing in would make them anew. */
  #find(usernameHash: string): User | undefined {
    const { users, usernames } = this.directory.state;
    const inService = users.get(usernames.get(usernameHash) ?? '');
    return inService ?? [...users.values()].find((user) => user.usernameHash === usernameHash);
  }

  async #update(user: User, colleague: Colleague): Promise<void> {
    const known = { name: this.directory.detailOf(user, 'name'), email: this.directory.confirmedAddressOf(user) };
    const replaces = (['name', 'email'] as const).filter(
      (field) => colleague[field] !== undefined && colleague[field] !== known[field],
    );
    const roles = isDeepStrictEqual(colleague.roles, user.roles) ? undefined : colleague.roles;
    if (!roles && replaces.length === 0) return;
    const personal = Object.fromEntries(replaces.map((field) => [field, colleague[field]]));
    await this.#decide({ type: 'ChangeUser', userId: user.id, roles, replaces }, personal);
  }

  async #decide(request: Request, personal: Personal): Promise<void> {
    const submission = { id: this.submitter.newId(), actor: ACTOR, request, personal };
    const { outcome } = (await this.submitter.submit(submission, this.settings.patience ?? DEFAULT_PATIENCE)) ?? {};
    if (!outcome) throw new Problem(503, 'site-behind', 'Your account could not be recorded yet. Sign in again.');
    // If it is taken, they have just signed in at another site too.
    if (outcome.status === 'refused' && outcome.refusal.reason !== 'username-taken') throw problemOf(outcome.refusal);
  }
}
