import { Injectable } from '@nestjs/common';
import { LAST_INSTANT, type Fault, type FaultsQuery, type Page } from '@roomlog/contracts';
import { originOf } from '@roomlog/domain';
import { withoutNulls } from '../directory/entities.js';
import { cursorAt, startKeyIn } from '../http/paging.js';
import { Positions } from '../replica/positions.js';
import { Store } from '../replica/store.js';
import { notFound } from '../requests/refusals.js';

type Row = Omit<Fault, 'severe' | 'values'> & { severe: number; values: string };

const STATUSES: Record<string, string[]> = { unfixed: ['open', 'assigned'], all: ['open', 'assigned', 'fixed'] };

const fromRow = (row: Row): Fault => ({
  ...withoutNulls(row),
  severe: row.severe === 1,
  values: JSON.parse(row.values) as Fault['values'],
});

@Injectable()
export class FaultQueries {
  constructor(
    private readonly store: Store,
    private readonly positions: Positions,
  ) {}

  /** It may have been reported at another site a moment ago. */
  async get(id: string): Promise<Fault> {
    const find = async (): Promise<Fault | undefined> => (await this.withIds([id]))[0];
    const origin = originOf(id.replace(/^fault-/, ''));
    const fault = (await find()) ?? (origin && (await this.positions.lookAgain(find, origin.partition)));
    if (!fault) throw notFound('fault', id);
    return fault;
  }

  async withIds(ids: readonly string[]): Promise<Fault[]> {
    const sql = 'SELECT * FROM fault WHERE id IN (SELECT value FROM json_each(?))';
    return (await this.store.read<Row>(sql, [JSON.stringify(ids)])).map(fromRow);
  }

  /** Newest first. */
  async page(hotelIds: readonly string[], query: FaultsQuery): Promise<Page<Fault>> {
    const { roomId = null, status, limit } = query;
    const { start = LAST_INSTANT, id = '' } = startKeyIn(query) ?? {};
    const rows = await this.store.read<Row>(
      `SELECT * FROM fault WHERE hotelId IN (SELECT value FROM json_each(?1)) AND status IN (SELECT value FROM json_each(?2))
         AND (?3 IS NULL OR roomId = ?3) AND (reportedAt, id) < (?4, ?5) ORDER BY reportedAt DESC, id DESC LIMIT ?6`,
      [JSON.stringify(hotelIds), JSON.stringify(STATUSES[status] ?? [status]), roomId, start, id, limit + 1],
    );
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    const next = last ? cursorAt({ start: last.reportedAt, id: last.id }) : null;
    return { items: rows.slice(0, limit).map(fromRow), next };
  }
}
