import { constants, existsSync } from 'node:fs';
import { access, stat, statfs } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { replicaFile, sitesIn } from '@roomlog/site';
import { ENOUGH_BYTES } from '@roomlog/sqlite';
import type { Findings } from './findings.js';

const COMFORTABLE_BYTES = 1e9;
/** As `statfs` numbers NFS and the three kinds of SMB. */
const NETWORK_FILE_SYSTEMS = new Set([0x6969, 0x517b, 0xfe534d42, 0xff534d42]);

const size = (bytes: number): string =>
  bytes < 1e9 ? `${Math.floor(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;

/** A start makes the folder, so the nearest one that exists decides. */
function nearest(path: string): string {
  return existsSync(path) ? path : nearest(dirname(path));
}

async function largestReplica(folder: string): Promise<number> {
  const files = await Promise.all((await sitesIn(folder)).map((site) => stat(replicaFile(folder, site))));
  return Math.max(0, ...files.map((file) => file.size));
}

export async function checkFolder(findings: Findings, path: string, flag: '--data' | '--backup-folder'): Promise<void> {
  const folder = resolve(path);
  const existing = nearest(folder);
  const about = await stat(existing);
  if (!about.isDirectory()) return findings.fail('disk', `${existing} is not a folder. Choose another ${flag}.`);
  try {
    await access(existing, constants.R_OK | constants.W_OK | constants.X_OK);
  } catch {
    return findings.fail('disk', `this user cannot write in ${existing}. Be its owner, or choose another ${flag}.`);
  }
  if (existing === folder && process.platform !== 'win32' && about.mode & 0o077)
    findings.warn('disk', `other users can look into ${folder}, which is for personal data. Run chmod 700 on it.`);

  const { type, bavail, bsize } = await statfs(existing);
  if (flag === '--data' && NETWORK_FILE_SYSTEMS.has(type))
    findings.warn('disk', `${folder} is on a network file system, where SQLite's locks fail. Use a local disk.`);
  const free = bavail * bsize;
  const room = `${size(free)} are free for ${folder}`;
  // A rebuild makes a second replica beside the first.
  const wanted = COMFORTABLE_BYTES + (await largestReplica(folder));
  if (free < ENOUGH_BYTES) findings.fail('disk', `${room}, so nothing can be written. Make room.`);
  else if (free < wanted) findings.warn('disk', `only ${room}. Keep ${size(wanted)} free, to grow and to rebuild in.`);
  else findings.ok('disk', `${room}.`);
}
