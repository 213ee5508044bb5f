import { Injectable } from '@nestjs/common';
import type { InvitationView, User } from '@roomlog/contracts';
import { LRUCache } from 'lru-cache';
import { headerOf, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Mailer } from '../mail/mailer.js';
import { SiteSettings } from '../site-settings.js';
import { invitationLetter } from './letters.js';
import { INVITATION_LASTS } from './link-token.js';
import { PasswordLinks } from './password-links.js';

type Mailing = Promise<InvitationView['mail']>;

@Injectable()
export class Invitations {
  /** By user and Idempotency-Key, so that a retry at this site sends no second mail. */
  readonly #mailings = new LRUCache<string, Mailing>({ max: 1000 });

  constructor(
    private readonly settings: SiteSettings,
    private readonly directory: DirectoryView,
    private readonly links: PasswordLinks,
    private readonly mailer: Mailer,
  ) {}

  async invite(user: User, call: Call, byMail: boolean): Promise<InvitationView> {
    const expires = Date.now() + INVITATION_LASTS;
    const link = this.links.linkFor(user, expires);
    const mail = byMail ? await this.#mailOnce(user, call, link) : 'not-asked';
    return { link, expires: new Date(expires).toISOString(), mail };
  }

  #mailOnce(user: User, call: Call, link: string): Mailing {
    const key = headerOf(call, 'idempotency-key');
    const retry = `${user.id} ${key}`;
    const mailing = this.#mailings.get(retry) ?? this.#mail(user, call.caller.id, link);
    if (key !== undefined) this.#mailings.set(retry, mailing);
    return mailing;
  }

  async #mail(user: User, inviter: string, link: string): Mailing {
    const { name, username, email: address } = this.directory.viewOf(user);
    if (!this.settings.mail) return 'no-server';
    if (!address) return 'no-address';
    const letter = invitationLetter({ name, username }, this.directory.nameOf(inviter).name, link);
    return (await this.mailer.sendNow({ name, address }, letter)) ? 'failed' : 'sent';
  }
}
