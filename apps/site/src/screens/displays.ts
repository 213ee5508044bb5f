import { Injectable } from '@nestjs/common';
import type { Booking, Display, Door, Hotel, Lobby, Room, Screen, SignMeeting } from '@roomlog/contracts';
import { checkInDeadlineOf, DAY, roomsOf } from '@roomlog/domain';
import { bystandersSightOf } from '../access/privacy.js';
import { closedSpansOf } from '../availability/closed-spans.js';
import { Diaries } from '../availability/diaries.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { DirectoryView } from '../directory/directory-view.js';
import { viewOfFloor } from '../floors/floor-view.js';
import { Floors } from '../floors/floors.js';
import { compareStarts } from '../http/paging.js';
import { QueueFile } from '../queue/queue-file.js';
import type { Values } from '../replica/personal-values.js';
import { dayAt, formatPeriod, formatTime } from '../time/hotel-time.js';

/** What screens show. It is for anyone who walks past, so it has titles that are not private, and never a name. */
@Injectable()
export class Displays {
  constructor(
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
    private readonly floors: Floors,
    private readonly queue: QueueFile,
  ) {}

  async of({ kind, hotelId, roomId = '' }: Screen): Promise<Display> {
    const { hotels, rooms } = this.directory.state;
    const { id, name, timeZone } = hotels.get(hotelId) as Hotel;
    const room = rooms.get(roomId);
    const lobby = kind === 'lobby' ? await this.#lobbyOf(id, timeZone) : undefined;
    return { kind, hotel: { id, name, timeZone }, door: room && (await this.#doorOf(room)), lobby };
  }

  /** Nobody at a door could be asked for their role, or told of an approval, and they give no notice. */
  isBookable(room: Room): boolean {
    const { approval, bookableBy, noticeMinutes } = this.directory.rulesOf(room).policy;
    const needsNotice = noticeMinutes !== 'none' && noticeMinutes > 0;
    return !room.retired && !room.desk && !approval && !needsNotice && bookableBy === 'member';
  }

  async #doorOf(room: Room): Promise<Door> {
    const { id: roomId, name, capacity, sections } = room;
    const { zone } = this.directory.rulesOf(room);
    const ahead = { start: Date.now(), end: dayAt(zone).end + DAY };
    const entries = roomsOf({ roomId, sections }).flatMap((id) => this.diaries.of(id).calendar.within(ahead));
    const bookings = (await this.bookings.withIds(entries.map(({ id }) => id)))
      .filter(({ status }) => status === 'confirmed' || status === 'held')
      .toSorted(compareStarts);
    const values = await this.views.valuesOf(bookings);
    const closed = closedSpansOf(this.directory.ruleBook, roomId, { start: dayAt(zone).start, end: ahead.end });
    return {
      roomId,
      name,
      capacity,
      bookable: this.isBookable(room),
      meetings: bookings.map((booking) => this.#meetingOf(booking, room, values)),
      closed: closed.map((span) => formatPeriod(span, zone)),
    };
  }

  #meetingOf(booking: Booking, room: Room, values: Values): SignMeeting {
    const { id, status } = booking;
    const rules = this.directory.rulesOf(room);
    const isOwn = booking.roomId === room.id && status === 'confirmed';
    const checkedIn = booking.checkedInAt !== undefined || this.queue.hasCheckIn(id);
    const deadline = isOwn && !checkedIn ? checkInDeadlineOf(rules, booking) : undefined;
    const checkInBy = deadline ? formatTime(deadline, rules.zone) : undefined;
    return {
      id,
      ...formatPeriod(booking, rules.zone),
      title: this.#titleOf(booking, values),
      isOwn,
      checkedIn,
      checkInBy,
    };
  }

  async #lobbyOf(hotelId: string, zone: string): Promise<Lobby> {
    const today = dayAt(zone);
    const all = await this.bookings.meetingsAt(hotelId, { start: today.start, end: today.end + DAY });
    const bookings = all.filter((booking) => bystandersSightOf(booking) === 'meeting');
    const values = await this.views.valuesOf(bookings);
    const events = bookings.flatMap((booking) => {
      const { id, roomId, sections, via } = booking;
      const title = via !== 'sign' && this.#titleOf(booking, values);
      const room = this.directory.state.rooms.get(roomId)?.name ?? roomId;
      return title ? { id, ...formatPeriod(booking, zone), title, roomId, room, sections } : [];
    });
    return { events, floors: this.floors.at(hotelId).map(viewOfFloor) };
  }

  #titleOf(booking: Booking, values: Values): string | null {
    return booking.status === 'confirmed' ? this.views.viewAt(booking, values, bystandersSightOf(booking)).title : null;
  }
}
