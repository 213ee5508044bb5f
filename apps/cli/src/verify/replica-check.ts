import { existsSync, statSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { partitionOfValue } from '@roomlog/domain';
import { holdsPosition, type LogClient } from '@roomlog/log';
import { foldInto, provenanceIn, REPLICA_SCHEMA, standingOf, UnfoldableError } from '@roomlog/site';
import type { FoldingOptions, Provenance } from '@roomlog/site';
import { Database, isCorruption, OlderSchemaError } from '@roomlog/sqlite';
import { UsageError } from '../flags.js';
import type { PartitionReport } from './history.js';
import { differingRows, type ValueRules } from './rows.js';
import { newVeil, veiledLog } from './veiled-log.js';

const CORRUPT = 'the file is corrupt';

/** A replica as it stood at one moment, while its site may go on writing. */
export class ReplicaCheck {
  private constructor(
    readonly file: string,
    /** Nothing if it is too corrupt to open. */
    private readonly database?: Database,
    private readonly provenance: Provenance = {},
  ) {}

  /** Before the log is opened, so that the log holds all that the replica has read. */
  static async begin(file: string): Promise<ReplicaCheck> {
    if (!existsSync(file) || !statSync(file).isFile()) throw new UsageError(`there is no replica at ${file}`);
    let database: Database | undefined;
    try {
      database = await Database.open(file, REPLICA_SCHEMA, { readOnly: true });
      await database.read('BEGIN');
      return new ReplicaCheck(file, database, await provenanceIn(database));
    } catch (error) {
      await database?.close();
      if (isCorruption(error)) return new ReplicaCheck(file);
      if (!(error instanceof OlderSchemaError)) throw error;
      throw new UsageError(`${file} is not a replica of this release. A site rebuilds an older one as it starts`);
    }
  }

  get decisions(): number {
    return this.provenance.checkpoints?.reduce((sum, { number }) => sum + number, 0) ?? 0;
  }

  async problems(log: LogClient, history: readonly PartitionReport[], options: FoldingOptions): Promise<string[]> {
    const { database, provenance } = this;
    if (!database || !provenance.checkpoints) return [CORRUPT];
    const standing = await standingOf(provenance, log);
    if (standing === 'of-another-log') return ['it mirrors another log'];
    const problems: string[] = [];
    for (const { partition, ...position } of provenance.checkpoints) {
      if (!(await holdsPosition(log, partition, position)))
        problems.push(
          `it has read decision ${position.number} of partition ${partition}, which the log no longer holds`,
        );
    }
    if (problems.length > 0) return problems;

    const folder = await mkdtemp(join(tmpdir(), 'roomlog-verify-'));
    try {
      const rules = this.#valueRules(history);
      const ends = history.map((_, partition) => this.#checkpointOf(partition)?.nextOffset ?? 0);
      await foldInto(join(folder, 'expected.sqlite'), veiledLog(log, ends, rules.veil), options);
      // An index that has gone wrong hides rows that are right.
      const [soundness] = await database.read<{ integrity_check: string }>('PRAGMA main.integrity_check(1)');
      if (soundness?.integrity_check !== 'ok') return [CORRUPT];
      await database.read('ATTACH ? AS expected', [join(folder, 'expected.sqlite')]);
      for await (const problem of differingRows(database, rules)) problems.push(problem);
      return problems;
    } catch (error) {
      if (error instanceof UnfoldableError) return ['it cannot be checked, as the log is damaged where it has read'];
      if (isCorruption(error)) return [CORRUPT];
      throw error;
    } finally {
      await this.close();
      await rm(folder, { recursive: true, force: true });
    }
  }

  #checkpointOf(partition: number): { number: number; nextOffset: number } | undefined {
    return this.provenance.checkpoints?.find((checkpoint) => checkpoint.partition === partition);
  }

  #valueRules(history: readonly PartitionReport[]): ValueRules {
    return {
      veil: newVeil(),
      erasureOf: (id) => {
        const partition = partitionOfValue(id);
        const number = history[partition]?.erasedIn.get(id);
        if (number === undefined) return undefined;
        return number <= (this.#checkpointOf(partition)?.number ?? 0) ? 'folded' : 'to-come';
      },
    };
  }

  #closing: Promise<void> | undefined;

  /** Until then its site cannot empty the WAL. */
  async close(): Promise<void> {
    await (this.#closing ??= this.database?.close());
  }
}
