import { Injectable } from '@nestjs/common';
import type { DesksQuery, DeskView, HalfDay, Page, Period, Person, Room } from '@roomlog/contracts';
import { closedDuring, deskDayOf } from '@roomlog/domain';
import type { Viewer } from '../access/caller.js';
import { seesWhereSits } from '../access/privacy.js';
import { Diaries } from '../availability/diaries.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Floors } from '../floors/floors.js';
import { pageById } from '../http/paging.js';
import { formatPeriod, parseTime } from '../time/hotel-time.js';

/** Who sits where on a day, as far as a viewer may know. */
@Injectable()
export class Seating {
  constructor(
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
    private readonly floors: Floors,
  ) {}

  page(query: DesksQuery, viewer: Viewer): Page<DeskView> {
    const midnight = parseTime(query.date, 'UTC', 'date');
    const floorOf = this.floors.byRoom(query.hotelId);
    const { items, next } = pageById(
      this.directory.rooms(query.hotelId),
      query,
      (room) => !!room.desk && !room.retired,
    );
    const viewOf = (desk: Room): DeskView => {
      const { id, name, amenities = [], assignedTo } = desk;
      const view = { id, name, amenities, floorId: floorOf.get(id)?.id };
      if (assignedTo) return { ...view, assigned: { person: this.#personFor(viewer, assignedTo, desk) } };
      const { from, noon, to } = deskDayOf(this.directory.rulesOf(desk), midnight);
      const half = (start: number, end: number): HalfDay | undefined =>
        start < end ? this.#halfDay(desk, { start, end }, viewer) : undefined;
      return { ...view, morning: half(from, noon), afternoon: half(noon, to) };
    };
    return { items: items.map(viewOf), next };
  }

  #halfDay(desk: Room, { start, end }: Period, viewer: Viewer): HalfDay {
    const now = Date.now();
    const rules = this.directory.rulesOf(desk);
    const last = this.diaries.of(desk.id).calendar.last(end, start);
    const period = formatPeriod({ start, end }, rules.zone);
    if (last && (last.end > now || end <= now)) {
      const sitter = last.bookedFor ?? last.bookedBy ?? '';
      const mayCancel = [sitter, last.bookedBy].includes(viewer.id) || viewer.may('serve', desk.hotelId);
      const person = this.#personFor(viewer, sitter, desk);
      return { ...period, state: 'taken', bookingId: mayCancel ? last.id : undefined, person };
    }
    if (end <= now) return { ...period, state: 'over' };
    const rest = { start: last?.end ?? start, end };
    return { ...formatPeriod(rest, rules.zone), state: closedDuring(rules, rest).length > 0 ? 'closed' : 'free' };
  }

  #personFor(viewer: Viewer, userId: string, { hotelId }: Room): Person | undefined {
    const sitter = this.directory.state.users.get(userId);
    return sitter && seesWhereSits(viewer, sitter, hotelId) ? this.directory.nameOf(userId) : undefined;
  }
}
