import { DIRECTORY, NOTICE_FORMAT, type RestoreNotice } from '@roomlog/contracts';
import { partitioner } from '../kafka/partitioner.js';
import { LogSetupError, type LogClient, type LogRecord, type NewRecord } from '../log.js';
import { readChain } from './chain-reader.js';
import { readSeal, type Head } from './seal.js';

// A restore begins with a notice at the very start of the directory's partition, and ends with the decision that the
// notice names. The notice has no field `n` or `prev`, so a chain's reader skips it and takes it for no altered decision.

const NOTICE = /^\{"v":(\d{1,9}),"restores":/;

export interface Restoration {
  /** The id that the restore gave the log. */
  readonly logId: string;
  /** False while the restore runs, and for ever if it was interrupted. */
  readonly whole: boolean;
}

export function restorationNotice(logId: string, last: Head): NewRecord {
  // The notice takes offset 0, so each decision lies at its own number.
  const notice: RestoreNotice = {
    v: NOTICE_FORMAT,
    restores: logId,
    endsWith: { hash: last.hash, offset: last.number },
  };
  return { key: DIRECTORY, value: JSON.stringify(notice) };
}

/** Nothing for a log that no restore has written to. It costs two short reads, however long the log is. */
export async function restorationOf(log: LogClient): Promise<Restoration | undefined> {
  const partition = partitioner(log.partitions)(DIRECTORY);
  const { end = 0 } = (await log.bounds('events'))[partition] ?? {};
  const find = async (from: number, wanted: (record: LogRecord) => boolean): Promise<LogRecord | undefined> => {
    if (from >= end) return undefined;
    for await (const { records, next } of log.read('events', partition, from, new AbortController().signal)) {
      const found = records.find(wanted);
      if (found || next >= end) return found;
    }
    return undefined;
  };

  const notice = noticeIn((await find(0, () => true))?.value.toString() ?? '');
  if (!notice) return undefined;
  const { hash, offset } = notice.endsWith;
  // A retried append moves the decision on. One that links to it will do too: later damage is for the chain to name.
  const last = await find(offset, ({ value }) => value.includes(hash) && !!readSeal(value, value.toString()));
  return { logId: notice.restores, whole: last !== undefined };
}

/** The id that the log's history began under, before any restore. There is none until a site has run on it. */
export async function firstIdOf(log: LogClient): Promise<string | undefined> {
  for await (const { links } of readChain(log, partitioner(log.partitions)(DIRECTORY))) {
    const events = links.flatMap(({ decision: { outcome } }) => (outcome.status === 'accepted' ? outcome.events : []));
    for (const event of events) if (event.type === 'LogOpened') return event.logId;
  }
  return undefined;
}

function noticeIn(text: string): RestoreNotice | undefined {
  const [, format] = NOTICE.exec(text) ?? [];
  if (format === undefined) return undefined;
  if (Number(format) > NOTICE_FORMAT) throw new LogSetupError('a newer Roomlog restored this log: upgrade this one');
  try {
    const notice = JSON.parse(text) as RestoreNotice;
    if (typeof notice.endsWith.hash === 'string' && notice.endsWith.offset > 0) return notice;
  } catch {
    // It is reported below, like any other damage.
  }
  throw new LogSetupError("the record of this log's restore was altered: restore the backup again, into an empty log");
}
