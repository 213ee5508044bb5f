import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DirectoryView } from '../directory/directory-view.js';
import { Submitter } from '../requests/submitter.js';
import { hashPassword, isPasswordOf, Passwords } from '../sessions/passwords.js';
import { SiteSettings } from '../site-settings.js';
import { PasswordNote } from './password-note.js';
import { FIRST_USERNAME } from './first-username.js';

const secret = (bytes: number): string => randomBytes(bytes).toString('base64url');

/** On an empty log every site offers keys, and then an admin. The log's order picks one of each. */
@Injectable()
export class FirstRun {
  constructor(
    private readonly settings: SiteSettings,
    private readonly directory: DirectoryView,
    private readonly submitter: Submitter,
    private readonly passwords: Passwords,
  ) {}

  async setUp(): Promise<void> {
    const { state } = this.directory;
    while (!state.log) {
      const keys = { tokenKey: secret(32), usernameKey: secret(32) };
      await this.submitter.decide('system', { type: 'OfferKeys', logId: randomBytes(6).toString('hex') }, keys);
    }
    const note = new PasswordNote(this.settings);
    while (state.users.size === 0) {
      const password = this.settings.adminPassword ?? (await note.readOrMake());
      await this.submitter.decide(
        'system',
        { type: 'CreateFirstAdmin', usernameHash: this.passwords.usernameHash(FIRST_USERNAME) },
        { username: FIRST_USERNAME, name: 'Administrator', passwordHash: await hashPassword(password) },
      );
    }
    await this.#showIfAccepted(note);
  }

  async #showIfAccepted(note: PasswordNote): Promise<void> {
    const password = await note.read();
    const { users, usernames } = this.directory.state;
    const admin = password && users.get(usernames.get(this.passwords.usernameHash(FIRST_USERNAME)) ?? '');
    const stored = admin && this.directory.detailOf(admin, 'passwordHash');
    if (stored && (await isPasswordOf(stored, password))) this.settings.showPassword?.(password);
    await note.destroy();
  }
}
