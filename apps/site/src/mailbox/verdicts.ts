import { Injectable } from '@nestjs/common';
import type { Alternative, Booking, Instant, Period } from '@roomlog/contracts';
import { Rehearsal } from '../availability/rehearsal.js';
import { Explanations } from '../requests/explanations.js';
import { bookingFor, heldOn, type Errand } from './errand.js';
import type { Held } from './meetings.js';
import type { Said } from './statements.js';
import type { Wish } from './wishes.js';

export type Answer = 'ACCEPTED' | 'TENTATIVE' | 'DECLINED';

export interface Refused extends Partial<Period> {
  readonly why: string;
  readonly alternatives?: readonly Alternative[];
}

/** A room's answer to one VEVENT. */
export interface Verdict {
  readonly said: Said;
  readonly answer: Answer;
  readonly booked: readonly Booking[];
  /** Why it is declined, or which dates of a series are. */
  readonly refused: readonly (Refused & { readonly date?: Instant; readonly sequence?: number })[];
}

/** Finding alternatives costs far more than finding the reason. */
const DATES_WITH_ALTERNATIVES = 10;

const OUT_OF_REACH = 'Its dates are over, or too far ahead for now.';

export const declined = (said: Said, why: string): Verdict => ({
  said,
  answer: 'DECLINED',
  booked: [],
  refused: [{ why }],
});

function answerFor(booked: readonly Booking[]): Answer {
  if (booked.length === 0) return 'DECLINED';
  return booked.some(({ status }) => status === 'requested' || status === 'waiting') ? 'TENTATIVE' : 'ACCEPTED';
}

/** Answers by how things stand, and not by what a command was told, so it is true after a crash or a repeat too. */
@Injectable()
export class Verdicts {
  constructor(
    private readonly rehearsal: Rehearsal,
    private readonly explanations: Explanations,
  ) {}

  /** What a newer mail has overtaken gets none. */
  async on(errand: Errand, held: readonly Held[]): Promise<Verdict[]> {
    const { wishes, wanted, room } = errand;
    const bookingOf = (wish: Wish): Booking | undefined => {
      const booking = heldOn(wish.date, held)?.booking;
      // It may have been extended here.
      return booking && booking.start <= wish.start && booking.end >= wish.end ? booking : undefined;
    };
    const verdicts: Verdict[] = [];
    for (const said of errand.said) {
      const { statement } = said;
      const isWhole = statement === wishes.whole;
      if (statement.cancels || !statement.rooms.includes(room.id)) continue;
      if (!isWhole && wishes.lastWords.get(statement.date) !== statement) continue;
      const asked = wanted.filter(({ by }) => isWhole || by === statement);
      if (asked.length === 0) {
        const isOutOfReach = isWhole && (wishes.all.length > 0 || statement.sittings.length === 0);
        if (said.flaw ?? isOutOfReach) verdicts.push(declined(said, said.flaw ?? OUT_OF_REACH));
        continue;
      }
      const missed = asked.filter((wish) => !bookingOf(wish));
      const booked = asked.flatMap((wish) => bookingOf(wish) ?? []);
      const refused = await Promise.all(missed.map((wish, index) => this.#explain(errand, wish, index)));
      const lacksOwnDate = !isWhole && missed.some(({ date }) => date === statement.date);
      verdicts.push({ said, answer: lacksOwnDate ? 'DECLINED' : answerFor(booked), booked, refused });
    }
    return verdicts;
  }

  /** As the API would, whose refusals tell nothing of the booking that is in the way. */
  async #explain(errand: Errand, wish: Wish, index: number): Promise<Verdict['refused'][number]> {
    const { start, end, date, by } = wish;
    const about = { start, end, date, sequence: by.sequence };
    const request = bookingFor(errand, wish);
    const outcome = this.rehearsal.decide(request, errand.organiser.id);
    if (outcome.status === 'accepted')
      return { ...about, why: 'The room is not booked then. Send an update to ask again.' };
    const asking = index < DATES_WITH_ALTERNATIVES ? request : ({ type: 'Tick', roomId: request.roomId } as const);
    const { message: why, body } = await this.explanations.problemOf(outcome.refusal, asking, errand.organiser.id);
    return { ...about, why, alternatives: 'alternatives' in body ? body.alternatives : undefined };
  }
}
