import { Injectable } from '@nestjs/common';
import { writeMessage, type CalendarEvent, type Invitation } from '@roomlog/calendar';
import type { Room } from '@roomlog/contracts';
import { LRUCache } from 'lru-cache';
import { DirectoryView } from '../directory/directory-view.js';
import type { Letter } from '../mail/letter.js';
import { Mailer } from '../mail/mailer.js';
import type { Incoming } from './incoming.js';
import { letterOf, plainLetter, type Voice } from './reply-letter.js';
import { RoomAddresses } from './room-addresses.js';
import type { Verdict } from './verdicts.js';

export interface Reply {
  readonly room?: Room;
  readonly letter: Letter;
  readonly events?: readonly CalendarEvent[];
}

/** Outlook takes one date from a reply, so each gets its own, up to so many. The rest go together. */
const DATES_ANSWERED_ALONE = 10;

/** A series' refused dates are each declined too, after the series itself is accepted. */
function inTurn(verdict: Verdict): Verdict[] {
  const { said, booked, refused } = verdict;
  const dates = booked.length === 0 ? [] : refused.filter(({ date }) => date !== said.statement.date);
  const alone = dates.slice(0, DATES_ANSWERED_ALONE).map((date) => [date]);
  const groups = [...alone, dates.slice(DATES_ANSWERED_ALONE)].filter((group) => group.length > 0);
  return [verdict, ...groups.map((group): Verdict => ({ said, answer: 'DECLINED', booked: [], refused: group }))];
}

/** Words and sends the rooms' answers. */
@Injectable()
export class Replier {
  /** A mail to three rooms may be delivered three times, and the first copy is answered by them all. */
  readonly #sent = new LRUCache<string, true>({ max: 10_000, ttl: 3_600_000 });

  constructor(
    private readonly directory: DirectoryView,
    private readonly addresses: RoomAddresses,
    private readonly mailer: Mailer,
  ) {}

  /** @param remarks what else the organiser must know */
  word({ uid, organizer }: Invitation, room: Room, verdicts: readonly Verdict[], remarks: string[] = []): Reply[] {
    const voice = this.#voiceOf(room);
    if (verdicts.length === 0 && remarks.length > 0)
      return [{ room, letter: plainLetter(voice.hotel, `${room.name} is still booked`, remarks) }];
    return verdicts.flatMap(inTurn).map((verdict, index) => {
      const { said, answer, booked, refused } = verdict;
      const { sequence, date, onward, sittings } = said.statement;
      const attendees = [{ address: this.addresses.of(room) ?? '', name: room.name, kind: 'ROOM', answer }];
      const allDayIn = said.allDay ? voice.zone : undefined;
      const andFuture = onward && (answer !== 'DECLINED' || booked.length === 0);
      const common = { uid, allDayIn, stamp: Date.now(), title: said.title, organizer, attendees };
      const { start, end } = said.repeats?.first ?? sittings[0] ?? {};
      const comment = booked.length === 0 ? refused[0]?.why : undefined;
      const events = verdicts.includes(verdict)
        ? [{ ...common, sequence, recurrenceId: date, andFuture, start, end, comment }]
        : refused.map((each) => ({ ...common, sequence, ...each, recurrenceId: each.date, comment: each.why }));
      return { room, events, letter: letterOf(verdict, voice, index === 0 ? remarks : []) };
    });
  }

  /** Always to the address that was authenticated. Resolves to false if the mail server is to be tried again. */
  async send({ from: address, messageId: asked }: Incoming, replies: readonly Reply[]): Promise<boolean> {
    for (const { room, letter, events } of replies) {
      const versions = events?.map(({ uid, sequence, recurrenceId }) => [uid, sequence, recurrenceId]);
      const gist = JSON.stringify([address, asked, room?.id, letter, versions]);
      const id = this.directory.derive('source', gist).toString('base64url', 0, 18);
      if (this.#sent.has(id)) continue;
      const failure = await this.mailer.sendNow({ name: '', address }, letter, {
        ...(room && { from: { name: room.name, address: this.addresses.of(room) ?? '' } }),
        messageId: `<${id}@roomlog.invalid>`,
        inReplyTo: asked,
        references: asked,
        headers: { 'Auto-Submitted': 'auto-replied', 'X-Auto-Response-Suppress': 'All' },
        icalEvent: events && { method: 'REPLY', content: writeMessage({ method: 'REPLY', events }) },
      });
      if (failure) return failure.final ?? false;
      this.#sent.set(id, true);
    }
    return true;
  }

  #voiceOf({ name, hotelId }: Room): Voice {
    const { hotels, rooms } = this.directory.state;
    const nameOf = (id: string): string => {
      const room = rooms.get(id);
      const address = room && this.addresses.of(room);
      return `${room?.name ?? id}${address ? ` (${address})` : ''}`;
    };
    return { hotel: hotels.get(hotelId)?.name ?? name, room: name, zone: this.directory.zoneOf(hotelId), nameOf };
  }
}
