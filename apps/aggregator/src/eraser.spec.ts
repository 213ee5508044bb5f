import { ERASURE_MARKER } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { behaving, recordsIn, scratchLog } from '../../../libs/log/src/embedded/testing/scratch-log.js';
import { aBooking, aCommand, decisionsIn, furnish, runAggregator, submit } from './testing/running-aggregator.js';

const erase = (...values: string[]) => aCommand({ type: 'EraseValues', key: 'alder', values, cause: 'request' });

test('markers that a crash left owed are written by the next owner', async () => {
  const log = await scratchLog();
  const failing = await runAggregator(behaving(log, { erase: () => Promise.reject(new Error('the disk is away')) }));
  await furnish(log);
  const [booked] = await submit(log, aBooking(1));
  const key = booked!.value!;
  await submit(log, erase(key));
  await failing.close();
  expect((await recordsIn(log, 'vault'))[0]?.value).toContain('Heron');

  await runAggregator(log);

  const marker = { key, value: ERASURE_MARKER };
  expect((await recordsIn(log, 'vault')).map((record) => ({ ...record, value: record.value.trim() }))).toEqual([
    marker,
    marker,
  ]);
  expect((await decisionsIn(log)).at(-1)?.outcome).toMatchObject({
    events: [{ type: 'MarkersWritten', values: [key] }],
  });
});

test('keys, a user in service, and what is not yet or not this partition’s, are not erased', async () => {
  const log = await scratchLog();
  await runAggregator(log);
  const [keys, admin] = await submit(
    log,
    aCommand({ type: 'OfferKeys', logId: 'one' }, { tokenKey: 'a', usernameKey: 'b' }),
    aCommand({ type: 'CreateFirstAdmin', usernameHash: 'admin' }, { username: 'admin', name: 'A', passwordHash: 'x' }),
  );
  const ids = [keys!.value!, admin!.value!, '0-1-999', '0-2-0', '1-1-0', 'title'];

  const decisions = await submit(log, ...ids.map((id) => erase(id)));

  expect(decisions.map(({ outcome }) => outcome)).toEqual(
    ids.map((id) => ({ status: 'refused', refusal: { reason: 'not-erasable', id } })),
  );
});
