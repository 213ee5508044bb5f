import { aggregatorsTable } from './aggregators.js';
import { analyticsTable } from './analytics.js';
import { growthTable } from './growth.js';
import { historyTable } from './history.js';
import { importTable } from './import.js';
import { matchingTable } from './matching.js';
import { overloadTable } from './overload.js';
import { routesTable } from './routes.js';
import type { Rig } from './sides.js';
import { streamsTable } from './streams.js';

/** Rows that do not count bookings a second, and so have a table of their own. `--rows` takes its name. */
export interface OwnTable {
  readonly name: string;
  /** Gives the table, with any notes on it. */
  readonly measure: (rig: Rig) => Promise<string>;
}

export const OWN_TABLES: readonly OwnTable[] = [
  { name: 'matching', measure: matchingTable },
  { name: 'streams', measure: streamsTable },
  { name: 'history', measure: historyTable },
  { name: 'aggregators', measure: aggregatorsTable },
  { name: 'routes', measure: routesTable },
  { name: 'growth', measure: growthTable },
  { name: 'overload', measure: overloadTable },
  { name: 'import', measure: importTable },
  { name: 'analytics', measure: analyticsTable },
];
