import type { BookingNotice, BookingView } from '@roomlog/contracts';
import type { Fact } from './letter.js';
import { shortDay, spokenPeriod, spokenTime } from './spoken-time.js';
import { STATUSES } from './wording.js';

/** Two years of a weekly series. Mail programs cut a much longer letter short. */
export const MAX_LISTED_DATES = 120;

/** A booking's view, or a step's notice. */
export type Meeting = Omit<BookingView, 'id'> & Partial<Pick<BookingNotice, 'was' | 'step' | 'reason'>>;

type Value = string | number | null | undefined;
type RoomName = (roomId: string) => string;

export function known(...facts: [label: string, value: Value, was?: string][]): Fact[] {
  return facts.flatMap(([label, value, was]) => {
    return value ? [{ label, value: String(value), was: was === value ? undefined : was }] : [];
  });
}

/** Each field is picked by name, so that neither the ID number nor the internal note can get into a mail. */
export function factsOf(first: Meeting, all: readonly Meeting[], roomName: RoomName, watching: boolean): Fact[] {
  const shared = (read: (meeting: Meeting) => Value): Value =>
    all.every((meeting) => read(meeting) === read(first)) ? read(first) : undefined;
  const title = shared((meeting) => meeting.title);
  const oneRoom = shared(({ roomId, was }) => `${roomId} ${was?.roomId ?? roomId}`) !== undefined;
  const describe = (meeting: Meeting, { start, end, roomId = meeting.roomId }: NonNullable<Meeting['was']>): string =>
    [spokenPeriod({ start, end }, all.length > 1 ? shortDay : undefined), !oneRoom && roomName(roomId)]
      .concat(title ? [] : (meeting.title ?? []))
      .filter(Boolean)
      .join(' · ');
  const dates = all.slice(0, MAX_LISTED_DATES).flatMap((meeting, index) => {
    const label = index > 0 ? '' : all.length > 1 ? 'Dates' : 'When';
    return known([label, describe(meeting, meeting), meeting.was && describe(meeting, meeting.was)]);
  });
  // The reason for setting a rule aside is the hotel's own business.
  const explained = first.step === 'Relocated' || first.step === 'RequestDeclined';
  return [
    ...known(
      ['Meeting', title],
      ['Room', oneRoom ? roomName(first.roomId) : undefined, first.was?.roomId && roomName(first.was.roomId)],
    ),
    ...dates,
    ...known(
      ['', all.length > dates.length ? `and ${all.length - dates.length} more` : undefined],
      ['Reason', explained ? first.reason : undefined],
      ['Status', shared(({ status }) => STATUSES[status])],
      ['Held until', watching && first.status === 'held' && first.holdUntil ? spokenTime(first.holdUntil) : undefined],
      ['Place', shared(({ waitlistPlace }) => waitlistPlace && `Number ${waitlistPlace} in line`)],
      ['Layout', shared(({ layout }) => layout?.replace(/^./, (letter) => letter.toUpperCase()))],
      ['Attendees', shared(({ attendees }) => attendees)],
      ['Organiser', watching ? (first.bookedFor ?? first.bookedBy)?.name : undefined],
      ['Customer', first.customer?.name],
    ),
  ];
}
