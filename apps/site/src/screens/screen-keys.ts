import { Injectable } from '@nestjs/common';
import { PAIRING_MINUTES, type Instant, type Screen } from '@roomlog/contracts';
import { MINUTE } from '@roomlog/domain';
import { DirectoryView } from '../directory/directory-view.js';
import { isSameSecret } from '../directory/secrets.js';
import { Positions } from '../replica/positions.js';

const TOKEN = /^roomlog_screen_(\d{1,15})_([\da-z]{1,10})_[\da-f]{64}$/;
/** Thirty-two, and none that is mistaken for another. */
const LETTERS = '23456789ABCDEFGHJKLMNPQRSTUVWXYZ';

export const codeEndOf = ({ addedAt }: Screen): Instant => addedAt + PAIRING_MINUTES * MINUTE;

export const isWaiting = (screen: Screen): boolean =>
  !screen.revoked && !screen.pairedAt && Date.now() <= codeEndOf(screen);

/** After a restore the log can give an id out again, but not at the same moment. */
const subjectOf = ({ id, addedAt }: Pick<Screen, 'id' | 'addedAt'>): string =>
  `${id.slice('screen-'.length)}_${addedAt.toString(36)}`;

/** Codes and tokens follow from the log's own key, so they are stored nowhere and hold at every site. */
@Injectable()
export class ScreenKeys {
  constructor(
    private readonly directory: DirectoryView,
    private readonly positions: Positions,
  ) {}

  codeOf(screen: Screen): string {
    const bytes = this.directory.derive('pairing', subjectOf(screen)).subarray(0, 8);
    const code = Array.from(bytes, (byte) => LETTERS.charAt(byte % LETTERS.length)).join('');
    return `${code.slice(0, 4)}-${code.slice(4)}`;
  }

  waitingFor(typed: string): Screen | undefined {
    const plain = (code: string): string => code.toUpperCase().replaceAll(/[\s\p{Pd}]/gu, '');
    const waiting = [...this.directory.state.screens.values()].filter(isWaiting);
    return waiting.find((screen) => isSameSecret(plain(typed), plain(this.codeOf(screen))));
  }

  tokenOf(screen: Pick<Screen, 'id' | 'addedAt'>): string {
    const subject = subjectOf(screen);
    return `roomlog_screen_${subject}_${this.directory.derive('screen', subject).toString('hex')}`;
  }

  /** The signature comes first, so that a stranger cannot make the site ask the log. */
  async screenOf(token: string): Promise<Screen | undefined> {
    const [, number, moment = ''] = TOKEN.exec(token) ?? [];
    const [id, addedAt] = [`screen-${number}`, Number.parseInt(moment, 36)];
    if (!number || !isSameSecret(token, this.tokenOf({ id, addedAt }))) return undefined;
    const find = async (): Promise<Screen | undefined> => this.directory.state.screens.get(id);
    const screen = (await find()) ?? (await this.positions.lookAgain(find));
    return screen?.addedAt === addedAt && !screen.revoked ? screen : undefined;
  }
}
