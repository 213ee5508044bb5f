import { type Rig, type Side, type SideName, SIDES } from './sides.js';
import { type Comparison, describe } from './table.js';
import type { Measurement, Work } from './workload.js';

/** A side at one number of callers. */
interface Series {
  readonly label: string;
  readonly run: () => Promise<Measurement>;
  readonly measurements: Measurement[];
}

/** Runs every side once in each round, so that a machine whose speed drifts treats them alike. */
export async function compare(rig: Rig): Promise<Comparison[]> {
  const { rows, callers: callerCounts, rounds } = rig.options;
  const sides = new Map<SideName, Side>();
  const plan = new Map<string, Series>();

  async function planned(name: SideName, callers: number, work: Work = 'booking'): Promise<Measurement[]> {
    const side = sides.get(name) ?? (await SIDES[name](rig));
    sides.set(name, side);
    const label = `${work} on ${name} at ${callers}`;
    const series = plan.get(label) ?? { label, run: () => side(callers, work), measurements: [] };
    plan.set(label, series);
    return series.measurements;
  }

  const cases = rows.flatMap((row) => (row.callers ?? callerCounts).map((callers) => ({ row, callers })));
  const comparisons: Comparison[] = [];
  // In order of callers, so that the runs which are compared are close in time.
  for (const { row, callers } of cases.toSorted((a, b) => a.callers - b.callers)) {
    const roomlog = await planned(row.roomlog, callers, row.work);
    comparisons.push({
      row,
      callers,
      roomlog,
      peer: await planned(row.peer, callers, row.besidePlain ? 'booking' : row.work),
    });
  }

  const order = [...plan.values()];
  for (let round = 1; round <= rounds; round++) {
    for (const { label, run, measurements } of round % 2 === 1 ? order : order.toReversed()) {
      rig.signal.throwIfAborted();
      const measurement = await run();
      measurements.push(measurement);
      console.error(`Round ${round} of ${rounds}, ${label}: ${describe(measurement)}`);
    }
  }
  return comparisons.toSorted((a, b) => rows.indexOf(a.row) - rows.indexOf(b.row));
}
