import { Injectable } from '@nestjs/common';
import type { BookingEvent, BookingNotice, BookingStep, Decision } from '@roomlog/contracts';
import type { Caller } from '../access/caller.js';
import { sightOf } from '../access/privacy.js';
import { DirectoryView } from '../directory/directory-view.js';
import type { PersonalRow } from '../replica/entities.js';
import { PersonalValues, type Values } from '../replica/personal-values.js';
import { formatPeriod, formatTime } from '../time/hotel-time.js';
import { BookingViews, valueIdsOf } from './booking-views.js';

const KEEPS_STATUS = new Set<BookingStep>([
  'BookingChanged',
  'BookingExtended',
  'EndedEarly',
  'CheckedIn',
  'Relocated',
]);

/** An offer must not tell who gave the slot up. */
const BY_ITSELF = new Set<BookingStep>(['SlotOffered', 'BookingExpired']);

/** One event of a booking, and the decision that holds it. */
export interface News {
  readonly event: BookingEvent;
  readonly decision: Decision;
  /** The decision's value, if it was just folded. */
  readonly stored?: PersonalRow;
}

/** A past event under today's privacy: making a booking private hides its earlier steps too. */
export function hiddenIf(isPrivate: boolean, event: BookingEvent): BookingEvent {
  return isPrivate ? { ...event, booking: { ...event.booking, private: true } } : event;
}

/** A decision across rooms ends a command that an earlier one left pending. */
const causeOf = (decision: Decision): Pick<Decision, 'command' | 'value'> => decision.settles?.[0] ?? decision;

const reasonIdOf = ({ event, decision }: News): string | undefined =>
  event.overrode || event.type === 'RequestDeclined' || event.type === 'Relocated'
    ? causeOf(decision).value
    : undefined;

/** Words the steps of bookings, for histories and streams. */
@Injectable()
export class Notices {
  constructor(
    private readonly directory: DirectoryView,
    private readonly views: BookingViews,
    private readonly values: PersonalValues,
  ) {}

  valuesOf(news: readonly News[]): Promise<Values> {
    const ids = [
      ...valueIdsOf(news.map(({ event }) => event.booking)),
      ...news.flatMap((each) => reasonIdOf(each) ?? []),
    ];
    return this.values.read(ids, [...new Set(news.map(({ stored }) => stored))]);
  }

  noticeOf(news: News, values: Values, caller: Caller): BookingNotice {
    const { type: step, booking, was, overrode } = news.event;
    const { id: bookingId, ...view } = this.views.viewOf(booking, values, caller);
    const zone = this.directory.zoneOf(view.hotelId);
    const command = BY_ITSELF.has(step) ? undefined : causeOf(news.decision).command;
    const inFull = sightOf(caller, booking) === 'all';
    return {
      type: KEEPS_STATUS.has(step) ? 'booking.changed' : `booking.${booking.status}`,
      step,
      bookingId,
      ...view,
      was: was && { ...formatPeriod(was, zone), roomId: was.roomId },
      overrode: inFull ? overrode : undefined,
      reason: inFull ? values.get(reasonIdOf(news) ?? '')?.reason : undefined,
      at: formatTime(news.decision.at, zone),
      site: command?.site ?? 'aggregator',
      actor: command && view.bookedBy && step !== 'NoShowReleased' ? this.directory.nameOf(command.actor) : null,
    };
  }
}
