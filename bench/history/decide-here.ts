import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import { startAggregator } from '@roomlog/aggregator';
import { COMMAND_FORMAT, type CommandRecord, type Decision } from '@roomlog/contracts';
import { APPEND_LIMIT, openEmbeddedLog, type Log, type NewRecord } from '@roomlog/log';

const SITE = 'bench';
const DEADLINE = 60_000;

/** What to send to one partition. */
export interface Orders {
  readonly count: number;
  next(): Pick<CommandRecord, 'request' | 'personal'> & { readonly key: string };
  saw(decision: Decision): void;
}

/** Lends the embedded log of a stopped Roomlog, with an aggregator on it. */
export async function withAggregator<Result>(folder: string, work: (log: Log) => Promise<Result>): Promise<Result> {
  Logger.overrideLogger(['error']);
  const log = await openEmbeddedLog({ file: join(folder, 'log.sqlite') });
  try {
    const aggregator = await startAggregator({ log, dataFolder: folder });
    return await work(log).finally(() => aggregator.close());
  } finally {
    await log.close();
  }
}

/** Sends a batch whenever the last has been decided. With no site running, that is far quicker than HTTP. */
export async function send(log: Log, partition: number, actor: string, orders: Orders): Promise<void> {
  let [sent, decided] = [0, 0];
  const run = Date.now().toString(36);
  function nextCommand(): NewRecord {
    const { key, ...order } = orders.next();
    const id = `${run}-${partition}-${String(sent++).padStart(8, '0')}`;
    const command: CommandRecord = {
      v: COMMAND_FORMAT,
      id,
      deadline: Date.now() + DEADLINE,
      actor,
      site: SITE,
      ...order,
    };
    return { key, value: JSON.stringify(command) };
  }
  const sendBatch = (): Promise<number> =>
    log.append(
      'commands',
      partition,
      Array.from({ length: Math.min(orders.count - sent, APPEND_LIMIT.records) }, nextCommand),
    );

  // With one writer, every record is a decision.
  const end = (await log.bounds('events'))[partition]?.end ?? 0;
  await sendBatch();
  for await (const { records } of log.read('events', partition, end, new AbortController().signal)) {
    for (const decision of records.map(({ value }) => JSON.parse(value.toString()) as Decision)) {
      if (decision.command?.site !== SITE) continue;
      orders.saw(decision);
      decided += 1;
    }
    if (decided === orders.count) return;
    if (decided === sent) await sendBatch();
  }
}
