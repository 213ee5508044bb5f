import { sessionView, type Credentials, type SessionView } from '@roomlog/contracts';
import { refusalIn, type Upstream } from './upstream.js';

/** Slow enough not to lock the account, whose password may be put right again. */
const AFTER_REFUSAL = 2 * 60_000;

/** Upstream will not have the relay's own user. Trying again does not mend that. */
export class AccountRefusedError extends Error {}

/** The relay's own session. It signs in again once upstream no longer takes the token. */
export class Account {
  #session: Promise<SessionView> | undefined;

  constructor(
    private readonly upstream: Upstream,
    private readonly credentials: Credentials,
  ) {}

  async token(): Promise<string> {
    this.#session ??= this.#signIn().catch((error: unknown) => {
      if (error instanceof AccountRefusedError) setTimeout(() => this.forget(), AFTER_REFUSAL).unref();
      else this.forget();
      throw error;
    });
    return (await this.#session).token;
  }

  forget(): void {
    this.#session = undefined;
  }

  async #signIn(): Promise<SessionView> {
    const { parent } = this.upstream;
    const { username } = this.credentials;
    const answer = await this.upstream.ask({
      method: 'POST',
      path: '/sessions',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(this.credentials),
    });
    if (answer.status === 401) throw new AccountRefusedError(`${parent} refused the username or the password`);
    if (answer.status !== 201) throw refusalIn(answer);
    const session = sessionView.parse(JSON.parse(answer.text));
    if (session.user.roles.length === 0)
      throw new AccountRefusedError(`${username} has no role, and so may view no hotel`);
    return session;
  }
}
