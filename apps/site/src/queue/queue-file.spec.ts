import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { closedAfterTest, scratchFolder } from '../../../../libs/sqlite/src/testing/scratch.js';
import { inFile, spoil } from '../../../../test/system/sqlite-file.js';
import type { SiteSettings } from '../site-settings.js';
import type { Entry } from './entry.js';
import { QueueFile } from './queue-file.js';

const request = { type: 'EndSession', sessionId: 'session', expires: 0 } as const;
const entry: Entry = { id: 'one', logId: 'log', actor: 'ann', queuedAt: 0, request };

test.each<[string, (file: string) => Promise<unknown>]>([
  ['that is no database', (file) => writeFile(file, 'rubbish'.repeat(1000))],
  ['with a bad page', (file) => spoil(file, 'entry')],
  ['with a bad entry', (file) => inFile(file, 'UPDATE entry SET entry = substr(entry, 2)')],
])('a file %s is named, and never taken for an empty queue', async (_, damage) => {
  const settings = { dataFolder: scratchFolder(), name: 'lobby' } as SiteSettings;
  const file = join(settings.dataFolder, 'queue-lobby.sqlite');
  const before = new QueueFile(settings);
  await before.add(entry);
  await before.close();
  await damage(file);

  await expect(closedAfterTest(new QueueFile(settings)).load()).rejects.toThrow(`${file} is corrupt: move it away`);
});
