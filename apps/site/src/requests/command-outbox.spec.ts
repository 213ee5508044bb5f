import type { LogClient } from '@roomlog/log';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { QueueFile } from '../queue/queue-file.js';
import type { Replica } from '../replica/replica.js';
import type { SiteSettings } from '../site-settings.js';
import { CommandOutbox } from './command-outbox.js';

const recordOf = (id: string) => ({ key: 'alder', value: JSON.stringify({ id }) });

test('after a failed append it sends its commands again, but for those that the queue has taken over', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const append = vi.fn<LogClient['append']>().mockRejectedValueOnce(new Error('no broker')).mockResolvedValue(0);
  const outbox = new CommandOutbox(
    { log: { append } } as unknown as SiteSettings,
    { stopped: false } as Replica,
    { get: (id) => (id === 'queued' ? { id } : undefined) } as QueueFile,
  );

  for (const id of ['queued', 'plain']) outbox.send(0, recordOf(id));
  await vi.runAllTimersAsync();

  expect(append.mock.calls.map(([, , records]) => records)).toEqual([
    [recordOf('queued'), recordOf('plain')],
    [recordOf('plain')],
  ]);
  expect(outbox.unsentTo(0)).toBe(0);
});
