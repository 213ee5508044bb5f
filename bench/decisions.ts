import { COMMAND_FORMAT, type Request } from '@roomlog/contracts';
import { decide, decideFollowUp, emptyPartition, evolve, MINUTE, type PartitionState } from '@roomlog/domain';
import { CHAIN_START } from '@roomlog/log';
import { Draft } from '../apps/aggregator/src/draft.js';
import { takeIn } from '../apps/aggregator/src/intake.js';
import { median } from './median.js';

const NOW = Date.UTC(2031, 0, 1);
const HOUR = 60 * MINUTE;
const ROUNDS = 15;
const PAIRS = 2000;
const LAYOUT = { partitions: 1, partitionOf: (): number => 0 };

interface Size {
  readonly name: string;
  readonly bookings: number;
  /** Each with a hold that is not due. */
  readonly otherRooms: number;
}

const SIZES: readonly Size[] = [
  { name: 'A room with 100 bookings', bookings: 100, otherRooms: 0 },
  { name: 'A room with 100,000 bookings', bookings: 100_000, otherRooms: 0 },
  { name: 'A room with 1,000,000 bookings', bookings: 1_000_000, otherRooms: 0 },
  { name: '100 bookings, beside 10,000 idle rooms with a timer each', bookings: 100, otherRooms: 10_000 },
];

/** One partition, as the aggregator works on it but without a log: it reads a command, decides, seals and folds. */
class Partition {
  readonly #state: PartitionState = emptyPartition(0);

  constructor(readonly size: Size) {
    for (let room = 0; room <= size.otherRooms; room++) {
      const roomId = `room-${room}`;
      const settings = { hotelId: 'hotel', capacity: 12, retired: false, setupMinutes: 15, teardownMinutes: 15 };
      const body = { type: 'ConfigureRoom', roomId, settings } as const;
      this.#take({ message: { from: { partition: 0, decision: 1 }, to: 0, body } });
      if (room > 0) this.#ask({ ...slot(1), roomId, holdUntil: NOW + HOUR });
    }
    for (let index = 0; index < size.bookings; index++) this.#ask(slot(2 * index));
  }

  /** Books a gap at random and cancels it again, so the room keeps its size. Gives the microseconds of a decision. */
  measure(): number {
    const began = performance.now();
    for (let pair = 0; pair < PAIRS; pair++) {
      const bookingId = this.#ask(slot(2 * Math.floor(Math.random() * this.size.bookings) + 1));
      this.#ask({ type: 'CancelBooking', roomId: 'room-0', bookingId });
    }
    return ((performance.now() - began) * 1000) / (2 * PAIRS);
  }

  #ask(request: Request): string {
    const personal = request.type === 'BookRoom' ? { title: 'Review' } : undefined;
    const id = `command-${this.#state.number}`;
    const bookingId = this.#take({ id, deadline: NOW + MINUTE, actor: 'ann', site: 'lobby', request, personal });
    if (!bookingId) throw new Error(`${JSON.stringify(request)} was refused`);
    return bookingId;
  }

  #take(record: object): string | undefined {
    const state = this.#state;
    const value = Buffer.from(JSON.stringify({ v: COMMAND_FORMAT, ...record }));
    const intake = takeIn({ offset: state.offset + 1, time: NOW, key: null, value }, 1);
    if (decideFollowUp(state, LAYOUT, intake)) throw new Error('a timer was due');
    const decision = new Draft(CHAIN_START).add(decide(state, intake, LAYOUT), intake.personal);
    evolve(state, decision);
    const [event] = decision.outcome.status === 'accepted' ? decision.outcome.events : [];
    return event && 'booking' in event ? event.booking.id : undefined;
  }
}

function slot(index: number): Extract<Request, { type: 'BookRoom' }> {
  const start = NOW + (index + 1) * 2 * HOUR;
  return { type: 'BookRoom', roomId: 'room-0', start, end: start + HOUR };
}

const partitions = SIZES.map((size) => new Partition(size));
const rounds = Array.from({ length: ROUNDS }, () => partitions.map((partition) => partition.measure()));
const costs = partitions.map((_, index) => median(rounds.map((round) => round[index] ?? NaN)));
console.table(
  Object.fromEntries(
    SIZES.map(({ name }, index) => {
      const cost = costs[index] ?? NaN;
      return [name, { 'µs a decision': Number(cost.toFixed(1)), ratio: Number((cost / (costs[0] ?? NaN)).toFixed(2)) }];
    }),
  ),
);
