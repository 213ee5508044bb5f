import { Injectable } from '@nestjs/common';
import type { ImportCounts, ImportRow, ImportStart } from '@roomlog/contracts';
import { horizonOf, wallTimeOf } from '@roomlog/domain';
import { Diaries } from '../availability/diaries.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Readiness } from '../health/readiness.js';
import { Problem } from '../http/problem.js';
import { Positions } from '../replica/positions.js';
import { Replica } from '../replica/replica.js';
import { Submitter } from '../requests/submitter.js';
import { DryRun } from './dry-run.js';
import { readRows, type FileRow, type Place } from './file-rows.js';
import type { ImportOptions } from './import-options.js';
import { openFile, type Upload } from './open-file.js';
import { Pipeline } from './pipeline.js';
import { Precedents } from './precedents.js';
import { RealRun } from './real-run.js';
import { Report } from './report.js';
import { planRooms, viewOfPlan, type Destination } from './room-plan.js';
import type { Run } from './run.js';

/** A file that has been read, and has its rooms. Its rows are decided as `batches` is read, and no further. */
export interface Import {
  readonly start: ImportStart;
  readonly batches: AsyncIterable<ImportRow[]>;
  /** So far. */
  readonly counts: ImportCounts;
}

/** A rule without an end stops at its room's horizon, rather than being refused there. */
function withinHorizons(rows: readonly FileRow[], plan: ReadonlyMap<Place, Destination>, run: Run): FileRow[] {
  const now = Date.now();
  return rows.filter((row, index) => {
    const destination =
      'place' in row && row.isEndless && rows[index - 1]?.number === row.number && plan.get(row.place);
    if (!destination || !('roomId' in destination)) return true;
    const rules = run.rulesIn(destination.roomId);
    const horizon = horizonOf(rules, now);
    if (horizon === Infinity || wallTimeOf(row.sitting.start, rules.zone) < horizon) return true;
    row.place.rows -= 1;
    return false;
  });
}

@Injectable()
export class Importer {
  constructor(
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
    private readonly submitter: Submitter,
    private readonly replica: Replica,
    private readonly positions: Positions,
    private readonly readiness: Readiness,
    private readonly precedents: Precedents,
  ) {}

  async begin(upload: Upload, options: ImportOptions, actor: string): Promise<Import> {
    const { directory, precedents } = this;
    const { hotel, dryRun } = options;
    const { items, outline } = await openFile(upload, options);
    const read = await readRows(items, options);
    // Another site may have imported the same a moment ago.
    await this.positions.requireEnd();

    const run = dryRun
      ? new DryRun(actor, directory, this.diaries)
      : new RealRun(actor, directory, this.submitter, this.replica);
    const plan = planRooms(read.places, directory.rooms(hotel.id), options);
    const newRooms = [...plan.values()].flatMap((each) => ('room' in each ? [[each.roomId, each.room] as const] : []));
    await run.addRooms([...new Map(newRooms).values()]);

    const rows = withinHorizons(read.rows, plan, run);
    const report = new Report(run, options);
    const pipeline = new Pipeline(run, plan, precedents.keysAt(hotel.id), precedents, report);
    const start = { ...outline, dryRun, total: rows.length, rooms: viewOfPlan(plan) };
    return { start, counts: report.counts, batches: this.#whileOpen(pipeline.decide(rows)) };
  }

  async *#whileOpen(batches: AsyncIterable<ImportRow[]>): AsyncIterable<ImportRow[]> {
    try {
      for await (const batch of batches) {
        yield batch;
        this.readiness.requireOpen();
      }
    } catch (error) {
      if (!(error instanceof Problem) || !('code' in error.body)) throw error;
      const detail = `The import had to stop (${error.body.code}). Send the file again, here or at another site, and it goes on from there.`;
      throw new Problem(503, 'import-interrupted', detail);
    }
  }
}
