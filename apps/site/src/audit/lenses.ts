import { Injectable } from '@nestjs/common';
import { ERASED, HIDDEN, isDraft, namedBy, type Entry, type Lens, type Story } from '@roomlog/audit';
import { SIGHTS, type Booking, type Sight, type User } from '@roomlog/contracts';
import type { Viewer } from '../access/caller.js';
import { isAtLeast, seesWhereSits, sightOf, type Seen } from '../access/privacy.js';
import { BookingViews, valueIdsOf } from '../bookings/booking-views.js';
import { fromRow, type BookingRow } from '../bookings/entities.js';
import { isWithin } from '../bookings/selection.js';
import { DirectoryView } from '../directory/directory-view.js';
import { PersonalValues, type Values } from '../replica/personal-values.js';
import { Store } from '../replica/store.js';
import { formatTime } from '../time/hotel-time.js';
import { AuditIndex } from './audit-index.js';

const TEXTS = [
  ['title', 'meeting'],
  ['customer', 'all'],
  ['note', 'all'],
  ['catering', 'all'],
] as const;

const namedBookings = ({ command }: Entry): string[] =>
  (command ? namedBy(command.request) : []).flatMap(({ is, id }) => (is === 'booking' && id ? id : []));

/** Shows entries to a user through the one privacy filter, by what is private today as well as then. */
@Injectable()
export class Lenses {
  constructor(
    private readonly index: AuditIndex,
    private readonly directory: DirectoryView,
    private readonly views: BookingViews,
    private readonly values: PersonalValues,
    private readonly store: Store,
  ) {}

  /** @param zone for what belongs to no hotel */
  async lensFor(viewer: Viewer, stories: readonly Story[], zone: string): Promise<Lens> {
    const [values, today] = await Promise.all([this.#valuesIn(stories), this.#bookingsToday(stories)]);
    const { directory } = this;
    const { hotelOf } = this.index;
    // A draft comes just before its booking, so it would tell whose a private one is.
    const sightOfBooking = (booking: Booking): Sight =>
      sightOf(viewer, { ...booking, private: booking.private || isDraft(booking) || !!today.get(booking.id)?.private });

    const seenIn = (entry: Entry): Seen[] => {
      const { command, kind } = entry;
      if (!command) return [];
      const { request, actor } = command;
      const isOfDraft = request.type === 'OpenDraft' || request.type === 'CloseDraft';
      const hidden = kind !== 'bookings' || isOfDraft || ('private' in request && request.private === true);
      const bookedFor = ('bookedFor' in request && request.bookedFor) || undefined;
      return namedBy(request).flatMap(({ is, id, roomId = '' }) => {
        const named = id ? today.get(id) : undefined;
        // The room that a move asks for can be another hotel's.
        const hotelId = [named?.hotelId, hotelOf(roomId)].find((each) => each && viewer.may('audit', each));
        if (is !== 'booking' || !hotelId) return [];
        const isDesk = directory.state.rooms.get(roomId)?.desk ?? false;
        return { hotelId, bookedBy: actor, bookedFor, ...named, private: hidden || isDesk || !!named?.private };
      });
    };

    return {
      hotelOf,
      covers: (hotelId) => viewer.may('audit', hotelId),
      time: (instant, hotelId) => formatTime(instant, hotelId ? directory.zoneOf(hotelId) : zone),
      person: (id) => directory.nameOf(id),
      seesWhereSits(userId, hotelId) {
        const sitter = directory.state.users.get(userId);
        return sitter !== undefined && seesWhereSits(viewer, sitter, hotelId);
      },
      sightOf: sightOfBooking,
      sightOfRequest(entry) {
        const sights = seenIn(entry).map((seen) => sightOf(viewer, seen));
        return SIGHTS.find((sight) => sights.includes(sight)) ?? 'all';
      },
      fieldsOf: (booking) => this.#fieldsOf(booking, values, sightOfBooking(booking)),
      detailOf(user, field) {
        const value = values.get(user.values[field] ?? '');
        if (field !== 'name' && value && !administers(viewer, user)) return HIDDEN;
        return value?.erased ? ERASED : value?.[field] || null;
      },
      reasonIn: (id) => values.get(id)?.reason ?? ERASED,
    };
  }

  #fieldsOf(booking: Booking, values: Values, sight: Sight): Record<string, unknown> {
    const fields: Record<string, unknown> = { ...this.views.viewAt(booking, values, sight) };
    for (const [field, needs] of isDraft(booking) ? [] : TEXTS) {
      const id = booking.values[field];
      if (id && !isAtLeast(sight, needs)) fields[field] = HIDDEN;
      else if (id && values.get(id)?.erased) fields[field] = ERASED;
    }
    return fields;
  }

  #valuesIn(stories: readonly Story[]): Promise<Values> {
    const subjects = stories.flatMap(({ steps }) => steps.flatMap(({ subject, before }) => [subject, before]));
    return this.values.read([
      ...valueIdsOf(subjects.flatMap((each) => (each?.is === 'booking' ? each.state : []))),
      ...subjects.flatMap((each) => (each?.is === 'user' ? Object.values(each.state.values) : [])),
      // A room's value is a photo.
      ...stories.flatMap(({ entry }) => (entry.kind === 'bookings' && entry.value) || []),
    ]);
  }

  /** By the ids that the stories name. A series or an event goes by a private one of its bookings, if it has one. */
  async #bookingsToday(stories: readonly Story[]): Promise<Map<string, Seen>> {
    const ids = stories.flatMap(({ entry, steps, winners }) => [
      ...namedBookings(entry),
      ...[...steps, ...winners].flatMap(({ subject }) => (subject.is === 'booking' ? subject.state.id : [])),
    ]);
    const rows = await this.store.read<BookingRow & { named: string }>(
      `SELECT named.value AS named, booking.* FROM json_each(?) named CROSS JOIN booking
       WHERE ${isWithin('booking.id', 'named.value')} ORDER BY private`,
      [JSON.stringify([...new Set(ids)])],
    );
    return new Map(rows.map(({ named, ...row }) => [named, fromRow(row)]));
  }
}

function administers(viewer: Viewer, { roles }: User): boolean {
  const places = roles.length > 0 ? roles.map(({ hotelId }) => hotelId) : [undefined];
  return places.every((hotelId) => viewer.may('administer', hotelId));
}
