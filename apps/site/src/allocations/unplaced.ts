import type { Reason, Session, Unplaced } from '@roomlog/allocation';
import type { Allocation, Conference, Period, Room } from '@roomlog/contracts';
import type { House } from '@roomlog/domain';
import { wordsFor } from '../requests/breaches.js';
import type { Offers } from './offers.js';
import type { Need, Programme } from './programme.js';

const listOf = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);

/** Such as "40 seats, the theatre layout and "Piano"". */
export function needInWords({ size, layout, amenities = [] }: Omit<Need, 'slots'>): string {
  const seats = size ? [`${size} ${size === 1 ? 'seat' : 'seats'}`] : [];
  return listOf([...seats, ...(layout ? [`the ${layout} layout`] : []), ...amenities.map((each) => `"${each}"`)]);
}

/** Says why sessions found no place, in a planner's words. */
export class Excuses {
  constructor(
    private readonly conference: Conference,
    private readonly programme: Programme,
    private readonly offers: Offers,
    private readonly house: House,
  ) {}

  of({ session: index, reasons }: Unplaced): Allocation['unplaced'][number] {
    const session = this.programme.sessions[index] as Session;
    const worded = reasons.map((reason) => this.#worded(reason, session));
    const detail = worded.map(([, words]) => words).join(' ');
    return { session: index, title: this.#titleOf(index), code: worded[0]?.[0] ?? 'no-room-suits', detail };
  }

  #worded(reason: Reason, session: Session): [code: string, words: string] {
    if (reason.reason === 'no-room-suits') return this.#noRoom(session);
    const when = whenOf(reason.slots.length, session);
    if (reason.reason === 'equipment-runs-out') {
      const { stock } = this.house.rulesIn((this.offers.rooms[0] as Room).id);
      const names = reason.equipment.map((id) => `"${stock.find((item) => item.id === id)?.name ?? id}"`);
      return [reason.reason, `${when}, the hotel has not enough of ${listOf(names)} free.`];
    }
    const others = listOf(reason.sessions.map((other) => `"${this.#titleOf(other)}"`));
    return reason.reason === 'must-not-coincide'
      ? [reason.reason, `${when}, it would coincide with a session that it must be kept apart from: ${others}.`]
      : [reason.reason, `${when}, the free rooms that suit it have gone to other sessions, such as ${others}.`];
  }

  #noRoom(session: Session): [code: string, words: string] {
    const need = this.programme.needs[session.kind] as Need;
    const [closest] = this.offers.suiting(need).toSorted((a, b) => a.seats - b.seats);
    const room = closest && this.offers.rooms[closest.room];
    if (!room) return ['no-room-suits', `No room ${needInWords(need) ? `has ${needInWords(need)}` : 'is in service'}.`];
    const slot = this.programme.slots[session.slots[0] as number] as Period;
    const breach = this.offers.breachIn(room, need, slot);
    const why =
      breach?.reason === 'needs-approval'
        ? 'It needs approval, so only a manager can include it.'
        : breach && wordsFor(breach, this.house.rulesIn(room.id), slot)[1];
    const none = `${whenOf(session.slots.length, session)}, no room that suits it can be had.`;
    return ['no-room-free', why ? `${none} The closest fit is ${room.name}: ${why}` : none];
  }

  #titleOf(index: number): string {
    return this.conference.sessions[index]?.title ?? '';
  }
}

function whenOf(count: number, { slots }: Session): string {
  if (slots.length === 1) return 'At its time';
  return count === slots.length ? 'In each of its slots' : `In ${count} of its ${slots.length} slots`;
}
