import { Injectable } from '@nestjs/common';
import type { Decision, Instant } from '@roomlog/contracts';
import { isCauseSeen } from './causes.js';
import { decisionIn, decisionKey, type DecisionRow } from './entities.js';
import { Store } from './store.js';

const PAGE = 500;

export interface PastDecision {
  readonly partition: number;
  readonly decision: Decision;
  /** The position that it leads to. It is one array, which changes with the next. */
  readonly reached: readonly number[];
}

/** Reads folded decisions back from the replica. */
@Injectable()
export class PastDecisions {
  constructor(private readonly store: Store) {}

  /** Those after one position and up to another, in an order in which the site could have folded them. */
  async *between(seen: readonly number[], head: readonly number[]): AsyncGenerator<PastDecision> {
    await this.store.committed();
    const reached = [...seen];
    const pages = head.map((): Decision[] => []);
    for (let stuck = false; reached.some((number, partition) => number < (head[partition] ?? 0));) {
      const before = reached.join();
      for (const [partition, page] of pages.entries()) {
        const [number = 0, last = 0] = [reached[partition], head[partition]];
        if (page.length === 0 && number < last)
          page.push(...(await this.#read(partition, number + 1, Math.min(last, number + PAGE))));
        for (
          let decision;
          (decision = page[0]) && (stuck || isCauseSeen(decision, partition, reached));
          stuck = false
        ) {
          page.shift();
          reached[partition] = decision.n;
          yield { partition, decision, reached };
        }
      }
      if (stuck) throw new Error('the replica lacks decisions');
      // A message can name a decision that never came.
      stuck = reached.join() === before;
    }
  }

  /** By `decisionKey`. */
  async withKeys(keys: readonly number[]): Promise<Map<number, Decision>> {
    const sql = 'SELECT * FROM decision WHERE key IN (SELECT value FROM json_each(?))';
    const rows = keys.length > 0 ? await this.store.read<DecisionRow>(sql, [JSON.stringify(keys)]) : [];
    return new Map(rows.map((row) => [row.key, decisionIn(row)]));
  }

  /** The position, at or before `head`, after which the decisions date from this time or later. */
  async positionAt(time: Instant, head: readonly number[]): Promise<number[]> {
    await this.store.committed();
    const search = async (last: number, partition: number): Promise<number> => {
      let [low, high] = [0, last];
      while (low < high) {
        const middle = Math.ceil((low + high) / 2);
        const [decision] = await this.#read(partition, middle, middle);
        if (decision && decision.at < time) low = middle;
        else high = middle - 1;
      }
      return low;
    };
    return Promise.all(head.map(search));
  }

  async #read(partition: number, first: number, last: number): Promise<Decision[]> {
    const sql = 'SELECT record FROM decision WHERE key BETWEEN ? AND ? ORDER BY key';
    const keys = [decisionKey(partition, first), decisionKey(partition, last)];
    return (await this.store.database.read<DecisionRow>(sql, keys)).map(decisionIn);
  }
}
