import type { BookingView, Grant, UserView } from '@roomlog/contracts';
import ICAL from 'ical.js';
import { afterAll, beforeAll } from 'vitest';
import { Dovecot } from '../../system/dovecot.js';
import { MailServer, type ReceivedMail } from '../../system/mail-server.js';
import { startSystem, type System, type SystemOptions } from '../../system/start-system.js';
import { at } from '../../system/times.js';
import { addressOf, type Version } from './calendars.js';

export interface Reply {
  readonly room?: string;
  readonly answer?: string;
  /** The instants that it is about, if not the whole meeting. */
  readonly dates: number[];
  readonly text: string;
  readonly event?: ICAL.Component;
  readonly mail: ReceivedMail;
}

export const day = (days: number): string => at(days, 0).slice(0, 10);
export const time = (days: number, hour: number): string => at(days, hour).slice(0, 16);
export const slot = (days: number, hour: number): Pick<Version, 'start' | 'end'> => ({
  start: time(days, hour),
  end: time(days, hour + 1),
});

function replyIn(mail: ReceivedMail): Reply {
  const calendar = mail.attachments.find(({ contentType }) => contentType === 'text/calendar')?.content.toString();
  const events = calendar ? ICAL.Component.fromString(calendar).getAllSubcomponents('vevent') : [];
  const dates = events.flatMap((event) => (event.getFirstPropertyValue('recurrence-id') as ICAL.Time | null) ?? []);
  return {
    room: /^rooms\+(.+)@/.exec(mail.from?.value[0]?.address ?? '')?.[1],
    answer: events[0]?.getFirstProperty('attendee')?.getFirstParameter('partstat'),
    dates: dates.map((date) => date.toUnixTime() * 1000),
    text: mail.text ?? '',
    event: events[0],
    mail,
  };
}

/** A hotel in Berlin whose sites all read one mailbox. */
export class PostRoom {
  system!: System;
  dovecot!: Dovecot;
  smtp!: MailServer;
  #users = 0;

  /** For the tests of one `describe`. */
  constructor(rooms: string[], options: SystemOptions = {}) {
    beforeAll(async () => {
      [this.dovecot, this.smtp] = await Promise.all([Dovecot.start(), MailServer.start()]);
      const own = { mail: this.smtp.settings, mailbox: this.dovecot.settings, roomAddress: addressOf('{room}') };
      this.system = await startSystem({ ...options, settings: (site) => ({ ...own, ...options.settings?.(site) }) });
      await this.system.addHotel('berlin', rooms, 'Europe/Berlin');
    });
    afterAll(async () => {
      await this.system[Symbol.asyncDispose]();
      await Promise.all([this.dovecot[Symbol.asyncDispose](), this.smtp[Symbol.asyncDispose]()]);
    });
  }

  /** A user whose address an admin has entered. */
  async organiser(grant: Grant = { role: 'member', hotelId: 'berlin' }): Promise<{ id: string; from: string }> {
    const username = `organiser-${++this.#users}`;
    const from = `${username}@firm.example`;
    const user = { username, name: username, password: `password-of-${username}`, email: from, roles: [grant] };
    const { body } = await this.system.admin.post('/users').send(user).expect(201);
    return { id: (body as UserView).id, from };
  }

  /** Gives all that is sent to that address until the mails have been dealt with. */
  async post(from: string, ...mails: string[]): Promise<Reply[]> {
    const before = this.smtp.to(from).length;
    await this.dovecot.settle(...mails);
    return this.smtp.to(from).slice(before).map(replyIn);
  }

  async bookingsOf(userId: string, status?: string): Promise<BookingView[]> {
    await this.system.caughtUp();
    return this.system.sites[0].list('/bookings', { bookedBy: userId, status });
  }

  /** Each as "room start title", by the hotel's clocks. */
  async diaryOf(userId: string): Promise<string[]> {
    const bookings = await this.bookingsOf(userId);
    return bookings.map(({ roomId, start, title }) => `${roomId} ${start.slice(0, 16)} ${title}`).toSorted();
  }
}
