import { Injectable } from '@nestjs/common';
import type { MailView, User } from '@roomlog/contracts';
import { DirectoryView } from '../directory/directory-view.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { RotaView } from '../sorting/rota-view.js';
import { LettersRow } from './entities.js';

const GUEST = 'guest-';

export const isGuest = (recipient: string): boolean => recipient.startsWith(GUEST);

/** Who can be reached by mail, and who has asked for none about their own bookings. */
@Injectable()
export class Addresses implements Projection {
  readonly #unwilling = new Set<string>();

  constructor(
    replica: Replica,
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly rota: RotaView,
  ) {
    replica.project(this);
  }

  async load(): Promise<void> {
    for (const { recipient } of await this.store.database.entities.findBy(LettersRow, { on: false }))
      this.#unwilling.add(recipient);
  }

  fold({ events }: Folded): void {
    for (const event of events) {
      if (event.type !== 'LettersSwitched') continue;
      this.#unwilling[event.on ? 'delete' : 'add'](event.recipient);
      this.store.put(LettersRow, event);
    }
  }

  /** Without a mail server nothing is queued, so that setting one up sends no old news. */
  get canMail(): boolean {
    return this.rota.state.mailers.length > 0;
  }

  of(user: User): string {
    return this.directory.detailOf(user, 'email');
  }

  /** Stands for a customer's address in the log. */
  guestAt(address: string): string {
    return GUEST + this.directory.derive('address', address.toLowerCase()).toString('base64url').slice(0, 22);
  }

  takesLetters(recipient: string): boolean {
    return !this.#unwilling.has(recipient);
  }

  viewOf(userId: string): MailView {
    const user = this.directory.state.users.get(userId);
    const { email = '', emailUnconfirmed } = user ? this.directory.viewOf(user) : {};
    return { email, emailUnconfirmed, letters: this.takesLetters(userId), available: this.canMail };
  }
}
