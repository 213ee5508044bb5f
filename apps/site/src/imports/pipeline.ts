import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FinalOutcome, ImportRow } from '@roomlog/contracts';
import type { FileRow, Place, Wish } from './file-rows.js';
import type { Keyed, Keys, Precedents } from './precedents.js';
import type { Report } from './report.js';
import type { Destination } from './room-plan.js';
import { orderOf, type RowOrder } from './row-order.js';
import type { Run } from './run.js';
import type { Verdict } from './verdict.js';

const BATCH = 128;
/** Enough to keep the aggregator busy. A desk's request waits behind no more rows than these batches hold. */
const BATCHES_UNDER_WAY = 4;

/** A row on its way: it has a verdict, or an order that is being decided. */
interface Slip {
  readonly row: FileRow;
  readonly keyed?: Keyed;
  verdict?: Verdict;
  order?: RowOrder;
  outcome?: Promise<FinalOutcome | undefined>;
}

/** Has a file's rows decided in their order, a few hundred at a time. */
export class Pipeline {
  /** The rows that were booked before. A copy of one must not bring it back, once it is cancelled or erased. */
  readonly #known = new Map<string | undefined, Verdict>();

  constructor(
    private readonly run: Run,
    private readonly plan: ReadonlyMap<Place, Destination>,
    private readonly keysOf: (wish: Wish) => Keys,
    private readonly precedents: Precedents,
    private readonly report: Report,
  ) {}

  /** It goes on only as its batches are taken. */
  async *decide(rows: readonly FileRow[]): AsyncGenerator<ImportRow[]> {
    const underWay: Slip[][] = [];
    await this.precedents.upToDate();
    for (let from = 0; from < rows.length; from += BATCH) {
      underWay.push(await this.#send(rows.slice(from, from + BATCH)));
      if (underWay.length === BATCHES_UNDER_WAY) yield await this.#collect(underWay.shift() ?? []);
      await nextTurn();
    }
    for (const slips of underWay) yield await this.#collect(slips);
  }

  #slipOf(row: FileRow): Slip {
    if ('verdict' in row) return { row, verdict: row.verdict };
    const destination = this.plan.get(row.place) as Destination;
    const keys = this.keysOf(row);
    return 'verdict' in destination
      ? { row, keyed: { wish: row, ...keys, roomId: undefined }, verdict: destination.verdict }
      : { row, keyed: { wish: row, ...keys, roomId: destination.roomId } };
  }

  async #send(rows: readonly FileRow[]): Promise<Slip[]> {
    const slips = rows.map((row) => this.#slipOf(row));
    await this.#recognise(slips);
    for (const slip of slips) {
      const { keyed, verdict } = slip;
      if (verdict || !keyed?.roomId) continue;
      slip.order = orderOf(keyed.wish.sitting, keyed.roomId, keyed.key);
      const ahead = this.run.ahead(slip.order);
      if (ahead) await ahead;
      slip.outcome = this.run.decide(slip.order);
    }
    return slips;
  }

  async #recognise(slips: readonly Slip[]): Promise<void> {
    const known = await this.precedents.find(slips.flatMap(({ keyed }) => keyed ?? []));
    for (const [key, verdict] of known) this.#known.set(key, verdict);
    if (this.#known.size === 0) return;
    for (const slip of slips)
      slip.verdict = this.#known.get(slip.keyed?.key) ?? this.#known.get(slip.keyed?.copyOf) ?? slip.verdict;
  }

  async #collect(slips: readonly Slip[]): Promise<ImportRow[]> {
    const { report } = this;
    const made = new Set<string | undefined>();
    for (const slip of slips) {
      if (slip.order) slip.verdict = report.verdictOn(await slip.outcome, slip.order);
      made.add(slip.verdict?.bookingId);
    }
    // What is in a row's way may be its own booking, by an import that was still under way when this one looked.
    const doubtful = slips.filter(({ verdict }) => {
      const rival = verdict?.clash?.bookingId;
      return rival && !made.has(rival) && !report.isOfTheFile(rival);
    });
    if (doubtful.length > 0) await this.precedents.upToDate().then(() => this.#recognise(doubtful));
    return slips.flatMap(({ row, keyed, verdict }) => report.add(row, keyed?.roomId, verdict as Verdict) ?? []);
  }
}
