import type { Database } from '@roomlog/sqlite';
import type { LogBatch, Topic } from '../log.js';

const PAGE = 1000;

// One row for a whole page crosses from SQLite several times as fast as a row for each record.
const READ = `SELECT json_group_array(json_array(offset, time, key, octet_length(value))) AS heads,
    CAST(group_concat(value, '') AS BLOB) AS bytes
  FROM record INDEXED BY record_position WHERE topic = ? AND partition = ? AND offset >= ? AND offset < ?`;

/** Reads the records that are no longer in memory. */
export class Pages {
  #last: Promise<unknown> = Promise.resolve();

  constructor(private readonly database: Database) {}

  /** The offsets [from, before). A caller that comes back for more has its next page read while it works. */
  async *between(topic: Topic, partition: number, from: number, before: number): AsyncGenerator<LogBatch> {
    let ahead: Promise<LogBatch> | undefined;
    for (let at = from; at < before; at += PAGE) {
      const page = await (ahead ?? this.#read(topic, partition, at, before));
      ahead = at > from && page.next < before ? this.#read(topic, partition, page.next, before) : undefined;
      yield page;
    }
  }

  async drained(): Promise<void> {
    await this.#last;
  }

  /** One at a time: the driver's end of a query waits, on the event loop, for any other on its connection. */
  #read(topic: Topic, partition: number, from: number, before: number): Promise<LogBatch> {
    const next = Math.min(from + PAGE, before);
    const rows = this.#last.then(() =>
      this.database.read<{ heads: string; bytes: Buffer | null }>(READ, [topic, partition, from, next]),
    );
    const page = rows.then(([row]) => {
      const bytes = row?.bytes ?? Buffer.of();
      const heads = JSON.parse(row?.heads ?? '[]') as [number, number, string, number][];
      let at = 0;
      const records = heads.map(([offset, time, key, length]) => ({
        offset,
        time,
        key,
        value: bytes.subarray(at, (at += length)),
      }));
      return { from, next, records };
    });
    this.#last = page.catch(() => {});
    return page;
  }
}
