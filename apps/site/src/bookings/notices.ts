import { Injectable } from '@nestjs/common';
import type {
  Booking,
  BookingEvent,
  BookingNotice,
  BookingStep,
  Command,
  Decision,
  NoticeType,
  Sight,
} from '@roomlog/contracts';
import { offsetAt } from '@roomlog/domain';
import type { Happening } from '@roomlog/matching';
import { DirectoryView } from '../directory/directory-view.js';
import type { PersonalRow } from '../replica/entities.js';
import { PersonalValues, type Values } from '../replica/personal-values.js';
import { formatPeriod, formatTime } from '../time/hotel-time.js';
import { BookingViews, customerOf, titleOf, valueIdsOf } from './booking-views.js';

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

/** A draft comes just before its booking, so once it is over it would only tell whose a private one is. */
export const isPrivateNow = ({ private: isPrivate, status }: Booking): boolean => isPrivate || status === 'abandoned';

/** A past event under today's privacy: making a booking private hides its earlier steps too. */
export function hiddenIf(isPrivate: boolean, event: BookingEvent): BookingEvent {
  return isPrivate ? { ...event, booking: { ...event.booking, private: true } } : event;
}

/** A decision across rooms ends a command that an earlier one left pending. */
export const causeOf = (decision: Decision): Pick<Decision, 'command' | 'value'> => decision.settles?.[0] ?? decision;

const reasonIdOf = ({ event, decision }: News): string | undefined =>
  event.overrode || event.type === 'RequestDeclined' || event.type === 'Relocated'
    ? causeOf(decision).value
    : undefined;

const NO_SITE = 'aggregator';

export const commandBehind = ({ event, decision }: News): Command | undefined =>
  BY_ITSELF.has(event.type) ? undefined : causeOf(decision).command;

const typeOf = ({ type, booking }: BookingEvent): NoticeType =>
  KEEPS_STATUS.has(type) ? 'booking.changed' : `booking.${booking.status}`;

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

  /** All of a step, for filters. A match counts only for those who see the fields that their filter names. */
  happeningOf(news: News, values: Values): Happening {
    const { type: step, booking, was } = news.event;
    const room = this.directory.state.rooms.get(booking.roomId);
    const zone = this.directory.zoneOf(booking.hotelId);
    return {
      type: typeOf(news.event),
      step,
      booking,
      was,
      typeId: room?.typeId,
      capacity: room?.capacity,
      site: commandBehind(news)?.site ?? NO_SITE,
      title: titleOf(booking, values),
      customer: customerOf(booking, values)?.name,
      offsetAt: (instant) => offsetAt(instant, zone),
    };
  }

  noticeOf(news: News, values: Values, sight: Sight): BookingNotice {
    const { type: step, booking, was, overrode } = news.event;
    const { id: bookingId, ...view } = this.views.viewAt(booking, values, sight);
    const zone = this.directory.zoneOf(view.hotelId);
    const command = commandBehind(news);
    const inFull = sight === 'all';
    const room = this.directory.state.rooms.get(booking.roomId);
    return {
      type: typeOf(news.event),
      step,
      bookingId,
      ...view,
      typeId: room?.typeId,
      capacity: room?.capacity,
      was: was && { ...formatPeriod(was, zone), roomId: was.roomId, sections: was.sections },
      overrode: inFull ? overrode : undefined,
      reason: inFull ? values.get(reasonIdOf(news) ?? '')?.reason : undefined,
      at: formatTime(news.decision.at, zone),
      site: command?.site ?? NO_SITE,
      actor: command && view.bookedBy && step !== 'NoShowReleased' ? this.directory.nameOf(command.actor) : null,
    };
  }
}
