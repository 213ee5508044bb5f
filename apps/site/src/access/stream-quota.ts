import type { ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Problem } from '../http/problem.js';
import { SiteSettings } from '../site-settings.js';

/** All of a chain's screens may share one account, and each may hold a dead stream beside its new one for a while. */
export const MAX_STREAMS_OF_A_USER = 20_000;
const RETRY_SECONDS = 15;

/** Bounds what one account can keep open at this site. */
@Injectable()
export class StreamQuota {
  readonly #open = new Map<string, number>();

  constructor(private readonly settings: SiteSettings) {}

  /** The stream counts until its response closes. */
  take(userId: string, response: ServerResponse, most = this.settings.streamsOfAUser ?? MAX_STREAMS_OF_A_USER): void {
    if (this.#open.get(userId) === most) {
      const detail = `A user can have ${most} streams open at one site. Close one, or put the screens behind a relay.`;
      throw new Problem(429, 'too-many-streams', detail, undefined, RETRY_SECONDS);
    }
    if (response.destroyed) return;
    this.#count(userId, 1);
    response.once('close', () => this.#count(userId, -1));
  }

  #count(userId: string, change: number): void {
    const open = (this.#open.get(userId) ?? 0) + change;
    if (open > 0) this.#open.set(userId, open);
    else this.#open.delete(userId);
  }
}
