import { Injectable } from '@nestjs/common';
import { UnreadableFile, type Invitation } from '@roomlog/calendar';
import {
  MAX_COMMAND_BYTES,
  notedInvitation,
  type NotedInvitation,
  type Room,
  type Statement,
} from '@roomlog/contracts';
import { horizonOf, wallTimeOf } from '@roomlog/domain';
import type { Viewer } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { problemOf } from '../requests/refusals.js';
import { Booker, type Result } from './booker.js';
import { Clerk } from './clerk.js';
import { heldOn, type Errand } from './errand.js';
import { byDigest, type Held, type Meeting } from './meetings.js';
import { Replier, type Reply } from './replier.js';
import { when } from './reply-letter.js';
import type { Said } from './statements.js';
import { declined, Verdicts } from './verdicts.js';
import { wishesOf } from './wishes.js';

export const NOT_ALLOWED = 'Your address cannot book this room. Ask the hotel to enter it for your Roomlog account.';

/** An invitation from a user who is its organiser. */
export interface Hearing {
  readonly organiser: Viewer;
  readonly invitation: Invitation;
  readonly said: readonly Said[];
  readonly key: string;
  readonly digest: string;
  readonly meeting: Meeting;
}

const statementsIn = (notes: readonly NotedInvitation[]): Statement[] => notes.flatMap(({ statements }) => statements);

function noteOf({ digest, said }: Hearing): NotedInvitation {
  const note = { digest, statements: said.map(({ statement }) => statement) };
  if (notedInvitation.safeParse(note).success && JSON.stringify(note).length < MAX_COMMAND_BYTES - 1024) return note;
  throw new UnreadableFile('The invitation has too many rooms or changed dates.');
}

/** Acts on an invitation in each of the meeting's rooms, and then notes it in the log. One that is noted is only answered. */
@Injectable()
export class Secretary {
  constructor(
    private readonly directory: DirectoryView,
    private readonly booker: Booker,
    private readonly verdicts: Verdicts,
    private readonly replier: Replier,
    private readonly clerk: Clerk,
  ) {}

  async hear(hearing: Hearing): Promise<Reply[]> {
    const { organiser, invitation, said, key, digest, meeting } = hearing;
    const note = noteOf(hearing);
    const isNew = !meeting.notes.some((each) => each.digest === digest);
    const rooms = this.roomsOf(meeting, note);
    const replies: Reply[] = [];
    for (const room of rooms) {
      if (!organiser.may('book', room.hotelId)) {
        replies.push(...this.turnAway(invitation, said, room, NOT_ALLOWED));
        continue;
      }
      const errand = this.#errandIn(room, hearing, note, isNew);
      const before = meeting.held.filter(({ roomId }) => roomId === room.id);
      const result = await this.booker.carryOut(errand, before);
      const verdicts = await this.verdicts.on(errand, result.held);
      const remarks = this.#remarksOn(errand, before, result);
      replies.push(...this.replier.word(invitation, room, verdicts, remarks));
    }
    // One that names no room may have overtaken one that does.
    const near = rooms.length > 0 ? rooms : this.directory.rooms();
    const roomId = near.find(({ hotelId }) => organiser.may('book', hotelId))?.id;
    const source = { key, invitation: note };
    if (isNew && roomId) await this.clerk.send([key, digest], organiser.id, { type: 'NoteSource', roomId, source });
    return replies;
  }

  /** All that any of its mails has named, as a later one may drop a room. */
  roomsOf({ notes, held }: Meeting, more: Pick<NotedInvitation, 'statements'>): Room[] {
    const named = [...statementsIn(notes), ...more.statements].flatMap(({ rooms }) => rooms);
    const ids = new Set([...named, ...held.map(({ roomId }) => roomId)]);
    return [...ids].flatMap((id) => this.directory.state.rooms.get(id) ?? []);
  }

  /** It tells nothing of the room's bookings. */
  turnAway(invitation: Invitation, said: readonly Said[], room: Room, why: string): Reply[] {
    const first = said.find(({ statement }) => !statement.cancels && statement.rooms.includes(room.id));
    return first ? this.replier.word(invitation, room, [declined(first, why)]) : [];
  }

  #errandIn(room: Room, hearing: Hearing, note: NotedInvitation, isNew: boolean): Errand {
    const { organiser, key, digest, said, meeting } = hearing;
    const rules = this.directory.rulesOf(room);
    const { zone } = rules;
    const earlier = meeting.notes.filter((each) => each.digest !== digest);
    const wishes = wishesOf(statementsIn([...earlier, note].toSorted(byDigest)), room.id, zone);
    const before = isNew ? wishesOf(statementsIn(earlier), room.id, zone) : wishes;
    const now = Date.now();
    const horizon = wishes.whole?.endless ? horizonOf(rules, now) : Infinity;
    const wanted = wishes.all.filter(
      ({ date, start, end }) => date === undefined || (end > now && wallTimeOf(start, zone) < horizon),
    );
    const renewsAll = wishes.whole !== before.whole;
    const renews: Errand['renews'] = (date) => renewsAll || wishes.lastWords.get(date) !== before.lastWords.get(date);
    return { organiser, room, zone, key, digest, heard: meeting.notes.length, said, wishes, wanted, renewsAll, renews };
  }

  /** What became of the times that the meeting has left. */
  #remarksOn(errand: Errand, had: readonly Held[], { held: has, kept }: Result): string[] {
    const { room, zone, wanted } = errand;
    const rules = this.directory.rulesOf(room);
    const remarks = kept.map(
      ({ booking, refusal }) =>
        `${room.name} stays booked on ${when(booking, zone)}. ${problemOf(refusal, {}, { rules }).message}`,
    );
    const lost = wanted.some(({ date }) => heldOn(date, had) && !heldOn(date, has));
    return lost
      ? ['The room has been released at the earlier time, as your meeting has left it.', ...remarks]
      : remarks;
  }
}
