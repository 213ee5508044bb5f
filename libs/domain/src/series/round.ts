import type {
  Booking,
  Breach,
  Obstacle,
  Period,
  Refusal,
  Repeat,
  Series,
  SeriesEvent,
  WallTime,
} from '@roomlog/contracts';
import { book } from '../booking/admission.js';
import { occurrenceId } from '../booking/booking-id.js';
import { listed } from '../booking/obstacles.js';
import type { Worksheet } from '../booking/worksheet.js';
import { horizonOf } from '../policy/breaches.js';
import type { Pattern } from './pattern.js';

/** One write to several occurrences: it goes through whole, or without the dates that are refused. */
export class Round {
  readonly #obstacles: Obstacle[] = [];
  readonly #eventsBefore: number;
  /** The series as the write will leave it. */
  readonly series: Series;

  constructor(
    private readonly sheet: Worksheet,
    old: Series,
  ) {
    this.#eventsBefore = sheet.events.length;
    this.series = { ...old, version: old.version + 1, planned: [...old.planned], skipped: [...old.skipped] };
  }

  /** Takes note of how a date fared. */
  note({ start, end, roomId }: Period & { roomId: string }, breach: Breach | undefined): void {
    if (breach)
      this.#obstacles.push({ start, end, breach, roomId: roomId === this.series.roomId ? undefined : roomId });
  }

  /** Books further occurrences. A rule without an end stops at the room's horizon, rather than being refused there. */
  add(
    starts: readonly WallTime[],
    { rrule, horizon }: Pick<Repeat, 'rrule' | 'horizon'>,
    pattern: Pattern,
    like: Booking,
  ): void {
    const { sheet, series } = this;
    const stop = horizon === undefined ? Infinity : Math.min(horizon, horizonOf(sheet.rulesIn(like.roomId), sheet.now));
    const isNew = series.planned.length === 0;
    for (const planned of starts.filter((start, index) => start < stop || (isNew && index === 0))) {
      const { breach: unplaced, start, end } = pattern.at(planned);
      const id = occurrenceId(series.id, series.planned.length + 1);
      const breach = unplaced ?? book(sheet, { ...like, id, seriesId: series.id, start, end });
      this.note({ start, end, roomId: like.roomId }, breach);
      (breach ? series.skipped : series.planned).push(planned);
    }
    series.rrule = rrule;
    if (horizon === undefined) delete series.horizon;
    else series.horizon = stop;
  }

  conclude(type: SeriesEvent['type'], skipBlocked = false): SeriesEvent | Refusal {
    const { series, sheet } = this;
    if (this.#obstacles.length === 0) return { type, series };
    const skipped = listed(this.#obstacles);
    const somePassed = sheet.events.length > this.#eventsBefore;
    return skipBlocked && somePassed ? { type, series, skipped } : { reason: 'series-blocked', ...skipped };
  }
}
