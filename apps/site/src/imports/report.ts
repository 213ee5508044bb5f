import type { FinalOutcome, ImportCounts, ImportRow } from '@roomlog/contracts';
import { isBookingEvent, unpack } from '@roomlog/domain';
import { problemOf } from '../requests/refusals.js';
import { formatPeriod } from '../time/hotel-time.js';
import type { FileRow } from './file-rows.js';
import type { ImportOptions } from './import-options.js';
import { undecided } from './real-run.js';
import type { RowOrder } from './row-order.js';
import type { Run } from './run.js';
import { refused, type Verdict } from './verdict.js';

/** Puts what became of a file's rows into words, in their order, and counts them. */
export class Report {
  readonly counts: ImportCounts = { accepted: 0, refused: 0, skipped: 0 };
  readonly #rowOfBooking = new Map<string, number>();

  constructor(
    private readonly run: Run,
    private readonly options: ImportOptions,
  ) {}

  /** @throws {Problem} if the log, and not the row, was at fault. */
  verdictOn(outcome: FinalOutcome | undefined, { request, remark }: RowOrder): Verdict {
    if (!outcome) throw undecided();
    if (outcome.status === 'accepted') {
      // The importer's draft in that room is closed first.
      const made = unpack(outcome.events)
        .filter(isBookingEvent)
        .find(({ booking }) => booking.version === 1);
      return { result: 'accepted', bookingId: made?.booking.id, detail: remark };
    }
    const { refusal } = outcome;
    if (refusal.reason === 'late' || refusal.reason === 'timed-out') throw undecided();
    const { body, message } = problemOf(refusal, {}, { rules: this.run.rulesIn(request.roomId), asked: request });
    return refused('code' in body ? body.code : '', message, 'winner' in refusal ? refusal.winner : undefined);
  }

  isOfTheFile(bookingId: string): boolean {
    return this.#rowOfBooking.has(bookingId);
  }

  /** Nothing, if the report leaves it out. */
  add(row: FileRow, roomId: string | undefined, verdict: Verdict): ImportRow | undefined {
    const { number, title, sitting } = row;
    const { result, bookingId, code, detail, clash } = verdict;
    const { zone, listsAccepted } = this.options;
    this.counts[result] += 1;
    if (bookingId) this.#rowOfBooking.set(bookingId, number);
    if (result === 'accepted' && !listsAccepted) return undefined;
    const period = sitting && formatPeriod(sitting, zone);
    const rival = clash && this.#rowOfBooking.get(clash.bookingId);
    return {
      row: number,
      room: sitting?.room ?? '',
      roomId,
      start: period?.start,
      end: period?.end,
      title,
      result,
      bookingId: this.#ifReal(bookingId),
      code,
      detail: rival ? `${detail} It comes from row ${rival}.` : detail,
      clash: clash && { bookingId: this.#ifReal(clash.bookingId), ...formatPeriod(clash, zone), row: rival },
    };
  }

  #ifReal(bookingId: string | undefined): string | undefined {
    return bookingId && this.run.isReal(bookingId) ? bookingId : undefined;
  }
}
