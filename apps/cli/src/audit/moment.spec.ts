import { join } from 'node:path';
import type { DecisionBody } from '@roomlog/contracts';
import { CHAIN_START, seal, type Head, type Log } from '@roomlog/log';
import { expect, test } from 'vitest';
import { behaving, scratchLog } from '../../../../libs/log/src/embedded/testing/scratch-log.js';
import { scratchFolder } from '../../../../test/system/scratch-folder.js';
import { inFile } from '../../../../test/system/sqlite-file.js';
import { writeAnalystFile } from './analyst-file.js';
import { oldestFirst } from './causal-order.js';
import { decisionsUntil } from './moment.js';

const stamp = { rules: 1, epoch: 1, offset: 0, outcome: { status: 'accepted' as const, events: [] } };

function asked(at: number): DecisionBody {
  return {
    ...stamp,
    at,
    command: { id: 'a', deadline: at, actor: 'a', site: 'a', request: { type: 'Tick', roomId: 'a' } },
  };
}

function told(at: number, partition: number, decision: number): DecisionBody {
  return {
    ...stamp,
    at,
    message: { from: { partition, decision }, to: 1 - partition, body: { type: 'Reply', decision } },
  };
}

async function logOf(...partitions: DecisionBody[][]): Promise<Log> {
  const log = await scratchLog(undefined, partitions.length);
  for (const [partition, bodies] of partitions.entries()) {
    let head: Head = CHAIN_START;
    for (const body of bodies) {
      const sealed = seal(body, head);
      await log.append('events', partition, [{ key: 'a', value: sealed.text }]);
      head = sealed;
    }
  }
  return log;
}

async function until(log: Log, moment: number) {
  const ids = [];
  for await (const [partition, { n }] of decisionsUntil(log, moment)) ids.push(`${partition}/${n}`);
  return ids;
}

test("where brokers' clocks differ, a moment has no effect without its cause", async () => {
  const log = await logOf([asked(10), asked(50)], [asked(20), told(30, 0, 2), asked(35)]);

  expect(await until(log, 40)).toEqual(['0/1', '1/1']);
  expect(await until(log, 50)).toEqual(['0/1', '1/1', '0/2', '1/2', '1/3']);
});

test('a clock that ran ahead for a while does not end the history', async () => {
  expect(await until(await logOf([asked(10), asked(9999), asked(20), asked(30)]), 25)).toEqual(['0/1', '0/2', '0/3']);
});

test('messages that name no real cause, or each other, hold nothing up', async () => {
  const log = await logOf([told(10, 1, 1), told(20, 1, 99)], [told(15, 0, 1)]);

  expect(await until(log, 40)).toEqual(['0/1', '1/1', '0/2']);
});

test('a cause that was written just after its partition was measured still comes first', async () => {
  const log = await logOf([asked(10)], [told(5, 0, 1)]);
  let asks = 0;
  const bounds: Log['bounds'] = async (topic) =>
    (await log.bounds(topic)).map((each, partition) => (partition === 0 && asks++ === 0 ? { first: 0, end: 0 } : each));

  const order = [];
  for await (const [partition] of oldestFirst(behaving(log, { bounds }))) order.push(partition);

  expect(order).toEqual([0, 1]);
});

test("without a moment, an analyst's file has all of a log whose clock is ahead of this machine's", async () => {
  const file = join(scratchFolder(), 'now.sqlite');
  const refused = { status: 'refused', refusal: { reason: 'in-the-past' } } as const;
  const { command, ...rest } = asked(Date.now() + 3_600_000);
  const request = { type: 'BookRoom', roomId: 'a', start: 0, end: 1 } as const;

  await writeAnalystFile(
    await logOf([{ ...rest, command: command && { ...command, request }, outcome: refused }]),
    file,
  );

  expect(await inFile(file, '', 'SELECT refusal FROM requests')).toEqual([{ refusal: 'in-the-past' }]);
});
