import type { ImportCounts, ImportRow, ImportStart } from '@roomlog/contracts';
import { useEffect, useState } from 'react';
import { ApiProblem, problemIn, Unreachable } from '../api/problem.js';
import { queryClient } from '../api/queries.js';
import { advancePosition } from '../connection/position.js';
import { sendFile, type Sending } from './send-file.js';

export type Outline = Pick<ImportStart, 'columns' | 'mapping' | 'sheets' | 'sheet'>;

/** A dry run or an import, as far as it has come. */
export interface Run {
  readonly sending: Sending;
  readonly state: 'running' | 'ended' | 'failed';
  readonly start?: ImportStart;
  /** Kept from the run before until this one has its own, so that the fields stay while they are being changed. */
  readonly outline?: Outline;
  readonly rooms: ImportStart['rooms'];
  /** It grows in place. */
  readonly rows: readonly ImportRow[];
  readonly counts: ImportCounts;
  readonly error?: unknown;
}

const fresh = (sending: Sending, before?: Run): Run => ({
  sending,
  state: 'running',
  outline: before?.outline,
  rooms: before?.rooms ?? [],
  rows: [],
  counts: { accepted: 0, refused: 0, skipped: 0 },
});

async function follow(sending: Sending, signal: AbortSignal, tell: (news: Partial<Run>) => void): Promise<void> {
  const rows: ImportRow[] = [];
  try {
    for await (const line of sendFile(sending, signal)) {
      if (line.type === 'problem') throw new ApiProblem(line.problem);
      if (line.type === 'start') tell({ start: line, outline: line, rooms: line.rooms });
      else if (line.type === 'rows') {
        for (const row of line.rows) rows.push(row);
        tell({ rows, counts: line });
      } else {
        advancePosition(line.position ?? null);
        return tell({ state: 'ended', counts: line });
      }
    }
    throw new Unreachable();
  } catch (error) {
    const problem = problemIn(error);
    tell({ state: 'failed', error, ...(problem?.code === 'unreadable-file' && { outline: problem, rooms: [] }) });
  } finally {
    if (!sending.dryRun) void queryClient.invalidateQueries();
  }
}

/** Sends the file whenever `sending` is another object, and gives up the run before. */
export function useRun(sending: Sending): Run {
  const [run, setRun] = useState(() => fresh(sending));
  if (run.sending !== sending) setRun(fresh(sending, run));
  useEffect(() => {
    const stopper = new AbortController();
    void follow(sending, stopper.signal, (news) => {
      if (!stopper.signal.aborted) setRun((before) => ({ ...before, ...news }));
    });
    return () => stopper.abort();
  }, [sending]);
  return run;
}
