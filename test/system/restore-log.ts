import { join } from 'node:path';
import { backUp, checkArchive, restore } from '@roomlog/backup';
import { discardLog } from './replace-log.js';
import type { System } from './start-system.js';

/** Moves a stopped system to a log that is restored from a backup of its own. Its replicas stay. */
export async function restoreLog(system: System): Promise<void> {
  const file = join(system.folder, `backup-${system.prefix}`);
  await backUp(() => system.openLog({ readOnly: true }), file);
  await discardLog(system);
  const log = await system.openLog();
  await restore(await checkArchive(file), log).finally(() => log.close());
}
