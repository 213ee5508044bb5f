import { permits, type BookingNotice, type Sight } from '@roomlog/contracts';
import type { Happening } from '@roomlog/matching';
import { frameOf, Readers, type Frame } from '@roomlog/streaming';
import type { Screen } from './screen.js';

/** The screens that one link serves. */
export class Audience extends Readers<Screen> {
  tell(frame: Frame): void {
    const { cursor, event } = frame;
    if (!event) {
      for (const screen of this) screen.beat(cursor);
      return;
    }
    const notice = JSON.parse(event.json) as BookingNotice;
    // The site has left out what the public may not see, and a filter must not take that for a field that is missing.
    const shown = notice.bookedBy ? 'meeting' : 'slot';
    const sightOf = ({ pass }: Screen): Sight => (permits(pass.roles, 'view', notice.hotelId) ? shown : 'nothing');
    const text = frameOf(cursor, event);
    for (const screen of this.match(happeningOf(notice), sightOf).keys()) screen.tell(frame, text);
  }
}

function happeningOf(notice: BookingNotice): Happening {
  const { type, step, typeId, capacity, site, was } = notice;
  const offsets = new Map<number, number>();
  const instantOf = (time: string): number => {
    const instant = Date.parse(time);
    offsets.set(instant, Date.parse(time.replace(/[+-]\d\d:\d\d$/, 'Z')) - instant);
    return instant;
  };
  const periodOf = ({ start, end }: { start: string; end: string }): { start: number; end: number } => ({
    start: instantOf(start),
    end: instantOf(end),
  });
  return {
    type,
    step,
    typeId,
    capacity,
    site,
    title: notice.title ?? undefined,
    booking: {
      ...notice,
      ...periodOf(notice),
      id: notice.bookingId,
      bookedBy: notice.bookedBy?.id,
      bookedFor: notice.bookedFor?.id,
    },
    was: was && { ...was, ...periodOf(was) },
    offsetAt: (instant) => offsets.get(instant) ?? 0,
  };
}
