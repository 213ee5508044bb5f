import type { FinalOutcome, Period, Request } from '@roomlog/contracts';
import type { RoomRules } from '@roomlog/domain';
import type { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import type { Replica } from '../replica/replica.js';
import { problemOf } from '../requests/refusals.js';
import type { Submitter } from '../requests/submitter.js';
import type { PlannedRoom } from './room-plan.js';
import type { RowOrder } from './row-order.js';
import type { Run } from './run.js';

/** Longer than a command's deadline. */
const PATIENCE = 70_000;
const ROOMS_AT_ONCE = 50;
/** Each reserves its sections in turn, and a desk that wants one of those waits behind them all. */
const HALL_ROWS_AT_ONCE = 8;

const USUAL_TYPE = { id: 'meeting-room', name: 'Meeting room' };

export const undecided = (): Problem => new Problem(503, 'undecided', 'The log did not decide in time.');

/** A row that is not decided yet, in a hall or in a section of one. */
interface UnderWay extends Period {
  readonly rooms: readonly string[];
  readonly decided: Promise<unknown>;
}

/** Sends each row to the log. A room's partition keeps their order, so only those that meet through a hall take turns here. */
export class RealRun implements Run {
  readonly #inHalls = new Set<UnderWay>();
  readonly #inSections = new Set<UnderWay>();

  constructor(
    private readonly actor: string,
    private readonly directory: DirectoryView,
    private readonly submitter: Submitter,
    private readonly replica: Replica,
  ) {}

  async addRooms(rooms: readonly PlannedRoom[]): Promise<void> {
    const [first] = rooms;
    if (!first) return;
    const { state } = this.directory;
    const typeId = await this.#typeAt(first.hotelId);
    for (let from = 0; from < rooms.length; from += ROOMS_AT_ONCE) {
      const create = (room: PlannedRoom): Promise<void> =>
        this.#create({ type: 'CreateRoom', room: { ...room, typeId } }, () => state.rooms.has(room.id));
      await Promise.all(rooms.slice(from, from + ROOMS_AT_ONCE).map(create));
    }
  }

  /** One that the hotel uses, or else any that the chain has. */
  async #typeAt(hotelId: string): Promise<string> {
    const { roomTypes } = this.directory.state;
    const used = this.directory.rooms(hotelId).map(({ typeId }) => typeId);
    const known = [...used, ...roomTypes.keys()].find((id) => !roomTypes.get(id)?.retired);
    if (known) return known;
    const roomType = roomTypes.has(USUAL_TYPE.id)
      ? { ...USUAL_TYPE, id: `${USUAL_TYPE.id}-${roomTypes.size}` }
      : USUAL_TYPE;
    await this.#create({ type: 'CreateRoomType', roomType }, () => roomTypes.has(roomType.id));
    return roomType.id;
  }

  /** Another import may be creating the same. */
  async #create(request: Request, exists: () => boolean): Promise<void> {
    const outcome = await this.#submit({ request });
    if (outcome?.status === 'refused' && outcome.refusal.reason !== 'already-exists') throw problemOf(outcome.refusal);
    if (!outcome || !(await this.replica.progress.until(exists, PATIENCE))) throw undecided();
  }

  rulesIn(roomId: string): RoomRules {
    return this.directory.ruleBook.rulesIn(roomId);
  }

  ahead({ request }: RowOrder): Promise<unknown> | undefined {
    const { sections } = this.rulesIn(request.roomId).settings;
    if (!sections && this.#inHalls.size === 0) return undefined;
    const rivals = sections ? [...this.#inHalls, ...this.#inSections] : [...this.#inHalls];
    const earlier = (sections ?? [request.roomId]).flatMap((roomId) => {
      const { start, end } = this.rulesIn(roomId).near(request);
      return rivals.filter((rival) => rival.start < end && rival.end > start && rival.rooms.includes(roomId));
    });
    if (sections && this.#inHalls.size >= HALL_ROWS_AT_ONCE) earlier.push(rivals[0] as UnderWay);
    return earlier.length > 0 ? Promise.all(earlier.map(({ decided }) => decided)) : undefined;
  }

  decide(order: RowOrder): Promise<FinalOutcome | undefined> {
    const { roomId, start, end } = order.request;
    const decided = this.#submit(order);
    const { sections } = this.rulesIn(roomId).settings;
    const [hall] = this.directory.ruleBook.premises.hallsAround(roomId);
    if (!sections && !hall) return decided;
    const underWay = sections ? this.#inHalls : this.#inSections;
    const row = { start, end, rooms: sections ?? [roomId], decided };
    underWay.add(row);
    return decided.finally(() => underWay.delete(row));
  }

  isReal(): boolean {
    return true;
  }

  #submit({
    request,
    personal,
  }: {
    request: Request;
    personal?: RowOrder['personal'];
  }): Promise<FinalOutcome | undefined> {
    const submission = { id: this.submitter.newId(), actor: this.actor, request, personal };
    return this.submitter.submit(submission, PATIENCE).then((answer) => answer?.outcome);
  }
}
