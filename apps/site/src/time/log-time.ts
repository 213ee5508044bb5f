import { Injectable } from '@nestjs/common';
import type { Instant } from '@roomlog/contracts';
import { Submitter } from '../requests/submitter.js';

/** This machine's clock has jumped, or drifted, if it is this far from where it was against the steady one. */
const JUMP = 5000;

/** The time for what cannot be undone. A site whose clock is fast must not end a search, or erase a booking, early. */
@Injectable()
export class LogTime {
  #measured: { readonly skew: number; readonly ahead: Promise<number> } | undefined;

  constructor(private readonly submitter: Submitter) {}

  async now(): Promise<Instant> {
    const skew = Date.now() - performance.now();
    if (!this.#measured || Math.abs(skew - this.#measured.skew) > JUMP) {
      const asked = Date.now();
      this.#measured = { skew, ahead: this.submitter.askTheTime().then((at) => Math.max(0, asked - at)) };
    }
    const ahead = await this.#measured.ahead;
    return Date.now() - ahead;
  }
}
