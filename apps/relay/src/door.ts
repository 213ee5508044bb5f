import { userView, type Grant } from '@roomlog/contracts';
import { Turns, type Outlet } from '@roomlog/streaming';
import { Refusal } from './refusal.js';
import type { Timing } from './relay-settings.js';
import { refusalIn, type Upstream } from './upstream.js';

const QUESTIONS_AT_ONCE = 16;

/** What a token is good for, as upstream last said. */
export class Pass {
  roles: readonly Grant[] = [];
  checkedAt = -Infinity;
  checking: Promise<void> | undefined;
  readonly outlets = new Set<Outlet>();

  constructor(readonly authorization: string) {}

  /** The stream ends when the token does. */
  guard(outlet: Outlet): void {
    this.outlets.add(outlet);
    outlet.onClose(() => this.outlets.delete(outlet));
  }
}

/** Admits screens. A relay has no key to check a token with, so it asks upstream. */
export class Door {
  readonly #passes = new Map<string, Pass>();
  readonly #turns = new Turns(QUESTIONS_AT_ONCE);
  readonly #rounds: NodeJS.Timeout;
  #inRound = false;

  constructor(
    private readonly upstream: Upstream,
    private readonly timing: Timing,
  ) {
    this.#rounds = setInterval(() => void this.#recheck(), timing.recheck);
  }

  async admit(authorization: string | undefined): Promise<Pass> {
    if (!authorization) {
      throw new Refusal(401, 'not-signed-in', 'Sign in, and send the token as "Authorization: Bearer TOKEN".');
    }
    const pass = this.#passes.get(authorization) ?? new Pass(authorization);
    this.#passes.set(authorization, pass);
    if (!this.#isFresh(pass)) await this.#check(pass);
    return pass;
  }

  close(): void {
    clearInterval(this.#rounds);
  }

  #isFresh({ checkedAt }: Pass): boolean {
    return performance.now() - checkedAt < this.timing.trust;
  }

  /** It takes only half the turns, so that those who are arriving never queue behind a whole round. */
  async #recheck(): Promise<void> {
    if (this.#inRound) return;
    this.#inRound = true;
    const passes = this.#passes.values();
    const work = async (): Promise<void> => {
      for (const pass of passes) {
        // An outage is not a revocation.
        if (pass.outlets.size > 0) await this.#check(pass).catch(() => {});
        else if (!pass.checking && !this.#isFresh(pass)) this.#passes.delete(pass.authorization);
      }
    };
    await Promise.all(Array.from({ length: QUESTIONS_AT_ONCE / 2 }, work));
    this.#inRound = false;
  }

  #check(pass: Pass): Promise<void> {
    return (pass.checking ??= this.#turns.take(() => this.#ask(pass)).finally(() => (pass.checking = undefined)));
  }

  async #ask(pass: Pass): Promise<void> {
    const { authorization } = pass;
    const answer = await this.upstream.askAny({ method: 'GET', path: '/sessions/current', headers: { authorization } });
    if (answer.status === 401) {
      this.#passes.delete(authorization);
      for (const outlet of pass.outlets) outlet.end();
    }
    if (answer.status !== 200) throw refusalIn(answer);
    pass.roles = userView.parse(JSON.parse(answer.text)).roles;
    pass.checkedAt = performance.now();
  }
}
