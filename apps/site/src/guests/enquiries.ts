import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { GuestWish, Hotel, LinkSentView, Room } from '@roomlog/contracts';
import { DAY } from '@roomlog/domain';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import { Link } from '../link/link.js';
import { known } from '../mail/facts.js';
import type { Letter } from '../mail/letter.js';
import { Mailer } from '../mail/mailer.js';
import { spokenPeriod, spokenTime } from '../mail/spoken-time.js';
import { SiteSettings } from '../site-settings.js';
import { formatPeriod, formatTime, parsePeriod } from '../time/hotel-time.js';
import { Allowances } from './allowances.js';
import { requireInTouch } from './guest-refusals.js';
import { linkTo } from './paths.js';
import { seal, type Wish } from './sealed-wish.js';
import { Showcase } from './showcase.js';

/** Anybody can have this sent to any address, so it holds no word that they typed. */
function letterFor(wish: Wish, room: Room, { name, timeZone }: Hotel, url: string): Letter {
  return {
    hotel: name,
    subject: `Please confirm your request to ${name}`,
    heading: 'Please confirm your request',
    tone: 'notice',
    paragraphs: [
      'Dear guest,',
      `Thank you for asking for a meeting room. Please confirm by ${spokenTime(formatTime(wish.confirmBy, timeZone))}, and we will answer as soon as we can. The room is not kept for you yet.`,
      'The same link then shows our answer, and lets you cancel.',
    ],
    facts: known(['Room', room.name], ['When', spokenPeriod(formatPeriod(wish, timeZone))]),
    action: { label: 'Review and confirm', url },
    smallPrint: `Times are local to the hotel (${timeZone.replaceAll('_', ' ')}). If you did not ask for this, ignore it: we have kept nothing, not even your address.`,
  };
}

const noMail = (): Problem =>
  new Problem(503, 'mail-not-sent', 'The mail with your link cannot be sent just now. Please try again later.', {}, 60);

/** Answers a guest's wish with a link to their address. It writes nothing. */
@Injectable()
export class Enquiries {
  constructor(
    private readonly settings: SiteSettings,
    private readonly directory: DirectoryView,
    private readonly link: Link,
    private readonly showcase: Showcase,
    private readonly allowances: Allowances,
    private readonly mailer: Mailer,
  ) {}

  async take(body: GuestWish, ip: string): Promise<LinkSentView> {
    const { room, hotel } = this.showcase.room(body.roomId);
    const period = parsePeriod(body, hotel.timeZone);
    requireInTouch(this.link);
    const wish = { ...body, ...period, nonce: randomUUID(), confirmBy: Math.min(Date.now() + DAY, period.end) };
    this.showcase.requireFree(wish);
    const { mail } = this.settings;
    if (!mail) throw noMail();
    await this.allowances.mail(ip, wish.email, hotel.id);

    const url = linkTo(mail.publicUrl, hotel.id, await seal(wish, this.directory));
    const failure = await this.mailer.sendNow({ name: '', address: wish.email }, letterFor(wish, room, hotel, url));
    if (failure?.final) throw new Problem(422, 'mail-refused', 'Mail to this address was refused. Please check it.');
    if (failure) throw noMail();
    return { status: 'link-sent', confirmBy: formatTime(wish.confirmBy, hotel.timeZone) };
  }
}
