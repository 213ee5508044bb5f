import { Injectable } from '@nestjs/common';
import { readInvitation, UnreadableFile, type Invitation } from '@roomlog/calendar';
import type { Room } from '@roomlog/contracts';
import { DAY } from '@roomlog/domain';
import { DirectoryView } from '../directory/directory-view.js';
import { Positions } from '../replica/positions.js';
import { readMail, type Incoming, type SetAside } from './incoming.js';
import { Meetings } from './meetings.js';
import { Replier, type Reply } from './replier.js';
import { plainLetter } from './reply-letter.js';
import { RoomAddresses } from './room-addresses.js';
import { NOT_ALLOWED, Secretary } from './secretary.js';
import { Senders } from './senders.js';
import { Splits } from './splits.js';
import { saidBy, type Said } from './statements.js';

/** The mail server did not take the reply to one that is `unanswered`. One that is `early` should let others go first. */
export type Fate = 'handled' | 'unanswered' | 'early' | SetAside;

/** As far as any series without an end is booked. */
const HORIZON = 730 * DAY;
/** In characters. A calendar can be slow to read, the desks wait meanwhile, and anyone can send one. */
const MOST_FROM_A_STRANGER = 32_000;
const NO_MEETING = { notes: [], held: [] };

/** iCloud gives an organiser an address of its own for replies, and their real one beside it. */
const isOrganisedBy = ({ items }: Invitation, address: string): boolean =>
  items.every(({ organizer }) => organizer?.address === address || organizer?.email === address);

/** Decides whether a mail is to be heard, and from whom. */
@Injectable()
export class Reception {
  constructor(
    private readonly directory: DirectoryView,
    private readonly positions: Positions,
    private readonly addresses: RoomAddresses,
    private readonly senders: Senders,
    private readonly meetings: Meetings,
    private readonly splits: Splits,
    private readonly secretary: Secretary,
    private readonly replier: Replier,
  ) {}

  /** Throws an Undecided, or a Problem with 503, if the mail must wait for the log. */
  async receive(source: Buffer, serverId: string, mayYield: boolean): Promise<Fate> {
    const mail = await readMail(source, serverId);
    if ('because' in mail) return mail;
    await this.positions.requireEnd();
    if (this.addresses.roomAt(mail.from)) return { because: 'it comes from a room' };
    try {
      const replies = await this.#hear(mail, mayYield);
      if (!Array.isArray(replies)) return replies;
      return (await this.replier.send(mail, replies)) ? 'handled' : 'unanswered';
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      if (mail.method !== 'REQUEST' || !this.senders.userAt(mail.from)) return { because: 'it is unreadable' };
      const letter = plainLetter('Roomlog', 'No room was booked or changed', [error.message]);
      return (await this.replier.send(mail, [{ letter }])) ? 'handled' : 'unanswered';
    }
  }

  async #hear(mail: Incoming, mayYield: boolean): Promise<Reply[] | Fate> {
    const text = mail.calendar();
    const user = this.senders.userAt(mail.from);
    if (!user && text.length > MOST_FROM_A_STRANGER) return { because: 'it is from no user, and large' };
    // The hotel, and so the zone of a whole day, is known only once it has been read.
    const outline = this.#read(text, 'UTC');
    const { method, uid } = outline.invitation;
    if (method !== 'REQUEST' && method !== 'CANCEL') return { because: 'it is no invitation' };

    const organiser = isOrganisedBy(outline.invitation, mail.from) ? user : undefined;
    const key = organiser && this.meetings.keyOf(organiser.id, uid);
    const meeting = key ? await this.meetings.find(key) : NO_MEETING;
    const rooms = this.secretary.roomsOf(meeting, { statements: outline.said.map(({ statement }) => statement) });
    const { invitation, said } = this.#read(text, this.#zoneOf(rooms), outline.invitation);
    if (organiser && key) {
      if (mayYield && meeting.notes.length === 0 && (await this.splits.isSecondHalf(said, organiser))) return 'early';
      const digest = this.directory.derive('source', text).toString('base64url', 0, 15);
      const replies = await this.secretary.hear({ organiser, invitation, said, key, digest, meeting });
      if (rooms.length > 0 || method === 'CANCEL') return replies;
    }
    if (rooms.length === 0) return { because: 'it invites no room' };
    const why = user ? 'Only the organiser of a meeting can book a room for it.' : NOT_ALLOWED;
    return rooms.flatMap((room) => this.secretary.turnAway(invitation, said, room, why));
  }

  #read(text: string, zone: string, outline?: Invitation): { invitation: Invitation; said: Said[] } {
    const from = Date.now();
    const first = outline?.items.find(({ repeats }) => repeats)?.repeats?.first.start ?? from;
    const invitation = readInvitation(text, { zone, from, horizon: Math.max(from, first) + HORIZON });
    return { invitation, said: saidBy(invitation, (address) => this.addresses.roomAt(address)?.id) };
  }

  #zoneOf([first]: readonly Room[]): string {
    return first ? this.directory.zoneOf(first.hotelId) : 'UTC';
  }
}
