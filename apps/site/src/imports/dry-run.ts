import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FinalOutcome, Room } from '@roomlog/contracts';
import { bookingId, decideBooking, Diary, unpack, type Ledger, type RoomRules } from '@roomlog/domain';
import { keepUp, type Diaries } from '../availability/diaries.js';
import type { DirectoryView } from '../directory/directory-view.js';
import { RuleBook } from '../directory/rule-book.js';
import type { PlannedRoom } from './room-plan.js';
import type { RowOrder } from './row-order.js';
import type { Run } from './run.js';

/** No log has it, so the ids of pencilled bookings are no real booking's. */
const NO_PARTITION = 14_000;
const PENCILLED = bookingId(NO_PARTITION, 0).replace(/\d+/, '');

/** Runs the aggregator's own rules on copies of the diaries, in which it pencils each row that they accept. */
export class DryRun implements Run {
  readonly #rooms = new Map<string, Room>();
  readonly #copies = new Map<string, Diary>();
  readonly #ruleBook: RuleBook;
  readonly #ledger: Ledger;
  #number = 0;

  constructor(
    private readonly actor: string,
    { ruleBook: { premises } }: DirectoryView,
    private readonly diaries: Diaries,
  ) {
    this.#ruleBook = new RuleBook({ ...premises, room: (id) => this.#rooms.get(id) ?? premises.room(id) });
    this.#ledger = {
      room: (id) => ({ rules: this.rulesIn(id) }),
      diary: this.#copyOf,
      booking: () => undefined,
      series: () => undefined,
      gathering: () => undefined,
      survey: (survey, during) => diaries.survey(survey, during),
    };
  }

  addRooms(rooms: readonly PlannedRoom[]): Promise<void> {
    for (const room of rooms) this.#rooms.set(room.id, { ...room, typeId: '', retired: false });
    return Promise.resolve();
  }

  rulesIn(roomId: string): RoomRules {
    return this.#ruleBook.rulesIn(roomId);
  }

  /** A long diary takes a while to copy, so the desks have a turn before each. */
  ahead({ request }: RowOrder): Promise<void> | undefined {
    return this.#copies.has(request.roomId) ? undefined : nextTurn();
  }

  decide({ request }: RowOrder): Promise<FinalOutcome> {
    const context = { now: Date.now(), actor: this.actor, partition: NO_PARTITION, number: ++this.#number, value: '' };
    const outcome = decideBooking(this.#ledger, request, context);
    if (outcome.status === 'accepted') keepUp(this.#copyOf, unpack(outcome.events));
    return Promise.resolve(outcome);
  }

  isReal(id: string): boolean {
    return !id.startsWith(PENCILLED);
  }

  readonly #copyOf = (roomId: string): Diary => {
    let copy = this.#copies.get(roomId);
    if (!copy)
      this.#copies.set(
        roomId,
        (copy = new Diary(this.#rooms.has(roomId) ? undefined : this.diaries.of(roomId).pack())),
      );
    return copy;
  };
}
