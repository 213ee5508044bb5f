import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { AUDIT_SHEET, auditRowsOf, logLens, viewOf, type AuditRow, type Filter } from '@roomlog/audit';
import type { Instant } from '@roomlog/contracts';
import type { LogClient } from '@roomlog/log';
import { writeCsv } from '@roomlog/sheets';
import { HEADING, rowOf } from './decision-table.js';
import { LogStories } from './log-stories.js';

export interface ReplayOptions extends Pick<Filter, 'site' | 'outcome' | 'kind' | 'from'> {
  readonly booking?: string;
  readonly room?: string;
  readonly hotel?: string;
  readonly user?: string;
  readonly until?: Instant;
  readonly json?: boolean;
  readonly csv?: boolean;
}

const CHUNK = 64 * 1024;

export async function replay(log: LogClient, options: ReplayOptions, output: Writable = process.stdout): Promise<void> {
  async function* chunks(): AsyncIterable<string> {
    let chunk = '';
    try {
      for await (const line of linesOf(log, options)) {
        chunk += line;
        if (chunk.length < CHUNK) continue;
        yield chunk;
        chunk = '';
      }
    } finally {
      // What comes before a damaged record is still shown.
      yield chunk;
    }
  }
  await pipeline(chunks, output, { end: false });
}

async function* linesOf(log: LogClient, options: ReplayOptions): AsyncIterable<string> {
  const { booking, room, hotel, user, site, outcome, from, until, json, csv } = options;
  const audit = new LogStories(log, {
    bookingId: booking,
    roomId: room,
    hotelIds: hotel === undefined ? undefined : [hotel],
    userId: user,
    site,
    outcome,
    // The CSV is the API's, and the rest show the log as it is.
    kind: options.kind ?? (csv ? undefined : 'all'),
    from,
    to: until === undefined ? undefined : until + 1,
  });
  if (json) {
    for await (const [partition, { text }] of audit.records()) yield `{"partition":${partition},${text.slice(1)}\n`;
    return;
  }
  const lens = logLens(audit.hotelOf);
  const focus = booking?.toUpperCase();
  async function* rows(): AsyncIterable<AuditRow[]> {
    for await (const [story] of audit.stories()) yield auditRowsOf(viewOf(story, lens, { focus }));
  }
  if (csv) return yield* writeCsv(AUDIT_SHEET, rows());
  yield `${HEADING}\n`;
  for await (const [story] of audit.stories()) yield `${rowOf(story.entry, viewOf(story, lens, { focus }), room)}\n`;
}
