import type { ImportCounts, ImportLine, ImportRow, ImportStart } from '@roomlog/contracts';
import { forTheTerminal } from './import-flags.js';

const MOST_NAMES = 10;

const figure = (count: number): string => count.toLocaleString('en');

/** Adds up the lines of an import: for each reason, how many rows, and the first of them. */
export class Summary {
  counts: ImportCounts = { accepted: 0, refused: 0, skipped: 0 };
  start: ImportStart = { dryRun: false, total: 0, rooms: [] };
  readonly #reasons = new Map<string, { count: number; first: ImportRow }>();

  get done(): number {
    return this.counts.accepted + this.counts.refused + this.counts.skipped;
  }

  add(line: ImportLine): void {
    if (line.type === 'start') this.start = line;
    if (line.type !== 'rows') return;
    this.counts = line;
    for (const row of line.rows.filter(({ result }) => result !== 'accepted')) {
      const reason = `${row.result} as ${row.code}`;
      const { count = 0, first = row } = this.#reasons.get(reason) ?? {};
      this.#reasons.set(reason, { count: count + 1, first });
    }
  }

  inWords(): string {
    const { accepted, refused, skipped } = this.counts;
    const { dryRun } = this.start;
    const reasons = [...this.#reasons].toSorted(([a], [b]) => a.localeCompare(b));
    return [
      `${dryRun ? 'A dry run, which changed nothing: ' : ''}${figure(accepted)} accepted, ${figure(refused)} refused, ${figure(skipped)} skipped.`,
      ...this.#rooms('created', dryRun ? 'Rooms to create' : 'Rooms created'),
      ...this.#rooms('unknown', 'Rooms not found'),
      ...reasons.map(([reason, { count, first }]) => `  ${figure(count)} ${reason}. Row ${first.row}: ${first.detail}`),
    ]
      .map(forTheTerminal)
      .join('\n');
  }

  #rooms(result: string, heading: string): string[] {
    const names = this.start.rooms.filter((room) => room.result === result).map(({ name }) => `"${name}"`);
    const more = names.length > MOST_NAMES ? ` and ${figure(names.length - MOST_NAMES)} more` : '';
    return names.length > 0 ? [`${heading}: ${names.slice(0, MOST_NAMES).join(', ')}${more}.`] : [];
  }
}
