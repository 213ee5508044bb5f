import { LogSetupError, LogUnreachableError } from '@roomlog/log';
import { expect, test, vi } from 'vitest';
import { LateLog } from './late-log.js';

test('it tries on while no broker answers, and gives up when one refuses', async () => {
  const refusal = new LogSetupError('Kafka refused the sign-in');
  const open = vi.fn().mockRejectedValueOnce(new LogUnreachableError('Cannot reach Kafka')).mockRejectedValue(refusal);
  const log = new LateLog(3);

  await expect(log.connect(open)).rejects.toBe(refusal);

  expect([open.mock.calls.length, log.partitions]).toEqual([2, 3]);
  await expect(log.bounds('events')).rejects.toThrow(LogUnreachableError);
});
