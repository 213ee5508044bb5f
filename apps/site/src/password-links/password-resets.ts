import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import type { User } from '@roomlog/contracts';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import { Mailer } from '../mail/mailer.js';
import { Positions } from '../replica/positions.js';
import { Passwords } from '../sessions/passwords.js';
import { SiteSettings } from '../site-settings.js';
import { resetLetter } from './letters.js';
import { RESET_LASTS } from './link-token.js';
import { PasswordLinks } from './password-links.js';

const HOUR_SECONDS = 60 * 60;

/** Mails a link to whoever has forgotten their password, and tells the asker nothing about who exists. */
@Injectable()
export class PasswordResets {
  readonly #logger = new Logger('Mail');
  /** A whole hotel may share one network address. */
  readonly #askers = new RateLimiterMemory({ points: 30, duration: HOUR_SECONDS });
  readonly #users = new RateLimiterMemory({ points: 3, duration: HOUR_SECONDS });

  constructor(
    private readonly settings: SiteSettings,
    private readonly directory: DirectoryView,
    private readonly positions: Positions,
    private readonly passwords: Passwords,
    private readonly links: PasswordLinks,
    private readonly mailer: Mailer,
  ) {}

  get available(): boolean {
    return this.settings.mail !== undefined;
  }

  async ask(usernameOrAddress: string, asker: string): Promise<void> {
    if (!this.available) {
      throw new Problem(409, 'no-mail-server', 'This site has no mail server. Ask an admin for a new password.');
    }
    const { consumedPoints, msBeforeNext } = await this.#askers.penalty(asker);
    if (consumedPoints > this.#askers.points) {
      const seconds = Math.ceil(msBeforeNext / 1000);
      throw new Problem(429, 'too-many-attempts', `Too many resets. Try again in ${seconds} seconds.`, {}, seconds);
    }
    this.#mailLater(usernameOrAddress).catch((error: unknown) => this.#logger.error(error));
  }

  /** All that depends on the name comes after the answer, which therefore takes as long for any name. */
  async #mailLater(usernameOrAddress: string): Promise<void> {
    await nextTurn();
    await this.positions.catchUp();
    for (const user of this.#meantBy(usernameOrAddress)) {
      const { name, username } = this.directory.viewOf(user);
      const address = this.directory.confirmedAddressOf(user);
      if (!address || (await this.#users.penalty(user.id)).consumedPoints > this.#users.points) continue;
      const link = this.links.linkFor(user, Date.now() + RESET_LASTS);
      await this.mailer.sendNow({ name, address }, resetLetter({ name, username }, link));
    }
  }

  /** Several may share an address. */
  #meantBy(text: string): User[] {
    const [usernameHash, address] = [this.passwords.usernameHash(text), text.toLowerCase()];
    const isMeant = (user: User): boolean =>
      user.usernameHash === usernameHash || this.directory.detailOf(user, 'email').toLowerCase() === address;
    return this.directory.people().filter((user) => !user.retired && !user.kind && isMeant(user));
  }
}
