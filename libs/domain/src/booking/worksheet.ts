import { MAX_DESPITE } from '@roomlog/contracts';
import type { Booking, BookingEvent, BookingStep, Instant, OverridableRule, Period } from '@roomlog/contracts';
import type { Context } from '../outcome.js';
import { closedDuring } from '../policy/breaches.js';
import type { Work } from '../reservations/reservations.js';
import type { RoomRules } from '../rooms/room-rules.js';
import type { Entry, Occupancy } from './calendar.js';
import { checkClaim, type Checked } from './check.js';
import { takesMore, type Asking, type Claim, type House } from './claim.js';
import type { Ledger, Survey } from './ledger.js';
import { Pencil } from './pencil.js';
import { revised, roomsOf, takesRoom } from './status.js';

/** A guest, and whoever stands at a door sign, stands as a member, whatever the request says. */
export function guestAsking({ now, actor }: Pick<Context, 'now' | 'actor'>): Asking {
  return { now, actor, standing: 'member', mayBackdate: false, override: false, isGuest: true };
}

export function askingOf(request: Work, { now, actor }: Pick<Context, 'now' | 'actor'>): Asking {
  if (request.type === 'BookRoom' && (request.via === 'guest' || request.via === 'sign'))
    return guestAsking({ now, actor });
  const standing = ('standing' in request && request.standing) || 'desk';
  const manages = standing === 'manager';
  const mayBackdate = manages || ('mayBackdate' in request && request.mayBackdate === true);
  return { now, actor, standing, mayBackdate, override: manages && 'override' in request && request.override === true };
}

/** Ends a run of the rules, from however deep in it. */
export class UnknownRoom extends Error {
  constructor(readonly roomId: string) {
    super(`there is no room ${roomId}`);
  }
}

/** Likewise, for a request whose many parts would each count a long stretch again, while others wait. */
export class TooMuchToCount extends Error {}

const MOST_SURVEYED = 200_000;

/**
 * One decision in the making. Each of its steps sees the rooms as the steps before have left them, while the state itself is
 * not touched: a refusal just drops the sheet.
 */
export class Worksheet implements House {
  readonly events: BookingEvent[] = [];
  /** As they were before a step that may let someone on a waitlist in. */
  readonly vacated: Booking[] = [];
  /** Made only once a second step looks at the first, which a plain booking never needs. */
  #pencil: Pencil | undefined;
  #pencilled = 0;
  #surveys: Map<string, Entry[]> | undefined;
  #surveyed = 0;

  constructor(
    readonly ledger: Ledger,
    readonly context: Context,
    readonly asking: Asking,
  ) {}

  get now(): Instant {
    return this.context.now;
  }

  rulesIn(roomId: string): RoomRules {
    const room = this.ledger.room(roomId);
    if (!room) throw new UnknownRoom(roomId);
    return room.rules;
  }

  occupancyOf(roomId: string, around: Period): Occupancy {
    const { calendar } = this.ledger.diary(roomId, around);
    return this.#upToDate()?.over(calendar, roomId) ?? calendar;
  }

  survey(survey: Survey, during: Period): Entry[] {
    const key = `${survey.hotelId} ${survey.member} ${survey.desks} ${during.start} ${during.end}`;
    const stored = (this.#surveys ??= new Map<string, Entry[]>()).get(key) ?? this.ledger.survey(survey, during);
    this.#surveys.set(key, stored);
    const found = this.#upToDate()?.overSurvey(stored, survey, during) ?? stored;
    if ((this.#surveyed += found.length) > MOST_SURVEYED) throw new TooMuchToCount();
    return found;
  }

  check(claim: Claim, more?: Partial<Asking>): Checked {
    return checkClaim(this, claim, more ? { ...this.asking, ...more } : this.asking);
  }

  /** Records a booking's first step. */
  open(type: BookingStep, booking: Booking, overrode?: OverridableRule[]): void {
    if (booking.sections) this.#writeTo(booking);
    this.events.push(
      overrode
        ? { type, booking: this.#despiteClosures({ ...booking, overrode }, overrode), overrode }
        : { type, booking },
    );
  }

  /** Records a further one. */
  advance(type: BookingStep, old: Booking, changes: Partial<Booking>, overrode?: OverridableRule[]): void {
    const { start = old.start, end = old.end, roomId = old.roomId } = changes;
    // What was allowed for one time is not allowed for another, but the people are the same.
    const stays = start === old.start || !takesMore({ start, end }, old);
    const kept = roomId === old.roomId ? old.overrode?.filter((rule) => stays || rule === 'too-many-people') : [];
    const allowed = new Set([...(kept ?? []), ...(overrode ?? [])]);
    const booking = revised(old, {
      ...changes,
      version: old.version + 1,
      overrode: allowed.size > 0 ? [...allowed] : undefined,
      despite: allowed.has('closed') ? old.despite : undefined,
    });
    const event: BookingEvent = { type, booking: this.#despiteClosures(booking, overrode) };
    const moves = start !== old.start || end !== old.end || roomId !== old.roomId;
    if (moves || type === 'BookingChanged') event.was = { start: old.start, end: old.end };
    if (event.was && roomId !== old.roomId)
      Object.assign(event.was, { roomId: old.roomId }, old.sections && { sections: old.sections });
    if (overrode) event.overrode = overrode;
    this.events.push(event);

    const waits = old.status === 'waiting' || booking.status === 'waiting';
    if (!moves && !waits && booking.layout === old.layout && takesRoom(booking) === takesRoom(old)) return;
    this.#writeTo(old);
    this.#writeTo(booking);
    if (takesRoom(old)) this.vacated.push(old);
  }

  /**
   * Takes it out of the way of others that move with it. It is then in no room, but still counts against equipment and limits.
   * Its next step must put it down again.
   */
  lift(booking: Booking): void {
    (this.#upToDate() ?? (this.#pencil = new Pencil())).write({ ...booking, roomId: '', sections: undefined });
  }

  current(booking: Booking): Booking {
    return this.#upToDate()?.bookings.get(booking.id) ?? booking;
  }

  #despiteClosures(booking: Booking, overrode: OverridableRule[] | undefined): Booking {
    if (!overrode?.includes('closed')) return booking;
    const closed = roomsOf(booking).flatMap((id) => closedDuring(this.rulesIn(id), booking));
    const names = new Set(closed.flatMap((breach) => (breach.reason === 'closed' ? breach.name : [])));
    return { ...booking, despite: [...names].slice(0, MAX_DESPITE) };
  }

  #writeTo(booking: Booking): void {
    for (const roomId of roomsOf(booking)) this.ledger.diary(roomId);
  }

  #upToDate(): Pencil | undefined {
    for (; this.#pencilled < this.events.length; this.#pencilled++) {
      (this.#pencil ??= new Pencil()).write((this.events[this.#pencilled] as BookingEvent).booking);
    }
    return this.#pencil;
  }
}
