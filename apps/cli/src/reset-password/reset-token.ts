import type { LogClient } from '@roomlog/log';
import { hashOfUsername, linkTokenFor, RESET_LASTS } from '@roomlog/site';
import { UsageError } from '../flags.js';
import { readDirectory, readValue } from './read-directory.js';

/** Whoever can read the log has its keys. So this only reads, and works whether or not Roomlog is running. */
export async function resetTokenFor(log: LogClient, username: string, now: number): Promise<string> {
  const { log: opened, users, usernames } = await readDirectory(log);
  const { tokenKey, usernameKey } = (opened && (await readValue(log, opened.keys))) ?? {};
  if (!opened || !tokenKey || !usernameKey) throw new UsageError('this log has no keys yet: start Roomlog on it first');
  const user = users.get(usernames.get(hashOfUsername(usernameKey, username)) ?? '');
  if (!user || user.kind) {
    throw new UsageError(`no user who signs in with a password is called "${username}": name one with --username`);
  }
  return linkTokenFor(user, now + RESET_LASTS, { logId: opened.id, tokenKey });
}

export { linkWith } from '@roomlog/site';
