import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { SessionView, User } from '@roomlog/contracts';
import { jwtVerify, SignJWT } from 'jose';
import { LRUCache } from 'lru-cache';
import { Caller, type Session } from '../access/caller.js';
import { ApiKeys, KEY_PREFIX } from '../api-keys/api-keys.js';
import { DirectoryView } from '../directory/directory-view.js';
import { QueueFile } from '../queue/queue-file.js';
import { Positions } from '../replica/positions.js';
import { Replica } from '../replica/replica.js';

const SESSION_SECONDS = 24 * 60 * 60;

/** Signed with a key from the log, so a token holds at every site and issuing one writes nothing. */
@Injectable()
export class Tokens {
  readonly #verified = new LRUCache<string, Session>({ max: 20_000 });

  constructor(
    private readonly directory: DirectoryView,
    private readonly replica: Replica,
    private readonly positions: Positions,
    private readonly queue: QueueFile,
    private readonly keys: ApiKeys,
  ) {}

  /** @param issuedIn the directory decision at which the password was known to be right */
  async issue(user: User, issuedIn: number): Promise<SessionView> {
    const expires = Math.floor(Date.now() / 1000) + SESSION_SECONDS;
    const token = await new SignJWT({
      sub: user.id,
      jti: randomUUID(),
      exp: expires,
      aud: this.#logId(),
      dir: issuedIn,
    })
      .setProtectedHeader({ alg: 'HS256' })
      .sign(this.#key());
    return { token, expires: new Date(expires * 1000).toISOString(), user: this.directory.viewOf(user) };
  }

  known(token: string): Session | undefined {
    return this.#verified.get(token);
  }

  /** Takes a session's token, or an API key. */
  async verify(token: string): Promise<Session | undefined> {
    const session = await (token.startsWith(KEY_PREFIX) ? this.keys.sessionOf(token) : this.#sessionOf(token));
    if (session) this.#verified.set(token, session);
    return session;
  }

  /** Checks the signature, then waits until this site knows as much of the directory as the issuer did. */
  async #sessionOf(token: string): Promise<Session | undefined> {
    const options = { algorithms: ['HS256'], audience: this.#logId() };
    type Claims = { sub: string; jti: string; exp: number; dir: number };
    const verified = await jwtVerify<Claims>(token, this.#key(), options).catch(() => undefined);
    if (!verified) return undefined;
    const { jti: id, sub: userId, dir: issuedIn, exp } = verified.payload;
    const { numbers, directoryPartition } = this.replica;
    await this.positions.reach(numbers.map((_, partition) => (partition === directoryPartition ? issuedIn : 0)));
    return { id, userId, issuedIn, expires: exp * 1000 };
  }

  /** Nobody, once the session has expired or been revoked. */
  callerOf(session: Session): Caller | undefined {
    const { users, endedSessions } = this.directory.state;
    const user = users.get(session.userId);
    if (!user || user.retired || user.passwordSetIn > session.issuedIn) return undefined;
    const hasEnded = endedSessions.has(session.id) || this.queue.hasEnded(session.id);
    return session.expires > Date.now() && !hasEnded ? new Caller(user, session) : undefined;
  }

  #logId(): string | undefined {
    return this.directory.state.log?.id;
  }

  #key(): Buffer {
    return Buffer.from(this.directory.key('tokenKey'), 'base64url');
  }
}
