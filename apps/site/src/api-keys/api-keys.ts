import { Injectable } from '@nestjs/common';
import type { ApiKeyView, User } from '@roomlog/contracts';
import type { Caller, Session } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { isSameSecret } from '../directory/secrets.js';
import { Positions } from '../replica/positions.js';
import { formatTime } from '../time/hotel-time.js';
import { isInCharge } from '../users/charge.js';

export const KEY_PREFIX = 'roomlog_key_';
const SECRET = new RegExp(`^${KEY_PREFIX}(\\d{1,15})_([\\da-z]{1,10})_[\\da-f]{64}$`);

/** For so long a retry of the request that made a key, and its status URL, give the secret again. */
const SHOWN_FOR = 24 * 60 * 60 * 1000;

export type ApiKey = User & Required<Pick<User, 'term'>>;

export const isApiKey = (user: User | undefined): user is ApiKey => user?.kind === 'key';

/** A key's secret is worked out from the log's own key, so it is stored nowhere and holds at every site. */
@Injectable()
export class ApiKeys {
  constructor(
    private readonly directory: DirectoryView,
    private readonly positions: Positions,
  ) {}

  /** It may have been made at another site a moment ago. */
  async find(id: string): Promise<ApiKey | undefined> {
    const { users } = this.directory.state;
    const user = users.get(id) ?? (await this.positions.lookAgain(async () => users.get(id)));
    return isApiKey(user) ? user : undefined;
  }

  /** The signature comes first, so that a stranger cannot make the site ask the log. */
  async sessionOf(secret: string): Promise<Session | undefined> {
    const [, number, moment = ''] = SECRET.exec(secret) ?? [];
    const [id, made] = [`key-${number}`, Number.parseInt(moment, 36)];
    if (!number || !isSameSecret(secret, this.#secretOf(id, made))) return undefined;
    const key = await this.find(id);
    return key?.term.start === made
      ? { id, userId: id, issuedIn: key.passwordSetIn, expires: key.term.end }
      : undefined;
  }

  viewOf(key: ApiKey): ApiKeyView {
    const { id, term, retired } = key;
    const { role, hotelId } = key.roles[0]!;
    const zone = this.zoneOf(hotelId);
    const status = retired ? 'revoked' : term.end > Date.now() ? 'active' : 'expired';
    const [made, expires] = [formatTime(term.start, zone), formatTime(term.end, zone)];
    return { id, name: this.directory.nameOf(id).name, role, hotelId, made, expires, status };
  }

  /** For its maker, unless they have lost the right to make it since. */
  viewOfNew(key: ApiKey, maker: Caller): ApiKeyView {
    const isShown = Date.now() < key.term.start + SHOWN_FOR && isInCharge(maker, key.roles);
    return { ...this.viewOf(key), secret: isShown ? this.#secretOf(key.id, key.term.start) : undefined };
  }

  zoneOf(hotelId: string | undefined): string {
    return hotelId === undefined ? 'UTC' : this.directory.zoneOf(hotelId);
  }

  /** After a restore the log can give an id out again, but not at the same moment. */
  #secretOf(id: string, made: number): string {
    const subject = `${id.slice('key-'.length)}_${made.toString(36)}`;
    return `${KEY_PREFIX}${subject}_${this.directory.derive('api-key', subject).toString('hex')}`;
  }
}
