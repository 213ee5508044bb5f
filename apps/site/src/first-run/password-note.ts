import { randomBytes } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SiteSettings } from '../site-settings.js';

/**
 * Keeps the first admin's random password from before it is offered until it has been shown. Without it, a crash between
 * the two would lock everyone out. It lies in the data folder, which holds the keys for tokens anyway.
 */
export class PasswordNote {
  readonly #file: string;

  constructor({ dataFolder, name }: SiteSettings) {
    this.#file = join(dataFolder, `first-password-${name}`);
  }

  async read(): Promise<string | undefined> {
    return (await readFile(this.#file, 'utf8').catch(() => '')) || undefined;
  }

  /** An earlier start's offer may still be on its way, so its password stays. */
  async readOrMake(): Promise<string> {
    const earlier = await this.read();
    if (earlier) return earlier;
    const password = randomBytes(10).toString('hex');
    await writeFile(this.#file, password, { mode: 0o600, flush: true });
    return password;
  }

  destroy(): Promise<void> {
    return rm(this.#file, { force: true });
  }
}
