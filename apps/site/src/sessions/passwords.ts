import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { hash, verify } from '@node-rs/argon2';
import type { User } from '@roomlog/contracts';
import pLimit from 'p-limit';
import { DirectoryView } from '../directory/directory-view.js';
import { hashOfUsername } from '../directory/secrets.js';
import { Throttle } from './throttle.js';

/** Hashes share Node's four threads with SQLite, so a crowd of them would hold up every commit and every read. */
const inTurn = pLimit(1);

/** Normalised, as keyboards differ in how they spell an accented letter. */
export function hashPassword(password: string): Promise<string> {
  return inTurn(() => hash(password.normalize('NFKC')));
}

export function isPasswordOf(passwordHash: string, password: string): Promise<boolean> {
  return inTurn(() => verify(passwordHash, password.normalize('NFKC')));
}

@Injectable()
export class Passwords {
  readonly #throttle = new Throttle();
  #decoy: Promise<string> | undefined;

  constructor(private readonly directory: DirectoryView) {}

  usernameHash(username: string): string {
    return hashOfUsername(this.directory.key('usernameKey'), username);
  }

  /** The user, if the password is theirs. An unknown name takes as long as a wrong password. */
  async check(usernameHash: string, password: string, address: string): Promise<User | undefined> {
    const { users, usernames } = this.directory.state;
    const user = users.get(usernames.get(usernameHash) ?? '');
    const stored = user && this.directory.detailOf(user, 'passwordHash');
    // Guesses at an old password do not count against a new one, so a reset ends a lock-out at every site.
    const guessedAt = `${usernameHash} ${user?.passwordSetIn}`;
    const right = await this.#throttle.attempt(guessedAt, address, async () =>
      isPasswordOf(stored || (await (this.#decoy ??= hashPassword(randomUUID()))), password),
    );
    return right ? user : undefined;
  }
}
