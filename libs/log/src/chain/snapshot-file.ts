import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { Logger } from '@nestjs/common';
import { crc32c } from '@node-rs/crc32';

/** Snapshots only shorten a start, so one that is in any doubt is ignored, and one that cannot be saved is skipped. */
export class SnapshotFile<Content> {
  readonly #logger = new Logger('Snapshots');

  constructor(
    private readonly path: string,
    private readonly format: number,
  ) {}

  async load(): Promise<Content | undefined> {
    try {
      const file = await readFile(this.path);
      const bytes = file.subarray(file.indexOf('\n') + 1);
      const isWhole = file.toString('latin1', 0, file.length - bytes.length) === this.#headerOf(bytes);
      return isWhole ? (deserialize(bytes) as Content) : undefined;
    } catch {
      return undefined;
    }
  }

  /** Copies the content before it returns, so the caller may go on changing it. */
  async save(content: Content): Promise<void> {
    const { path } = this;
    try {
      const bytes = serialize(content);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(`${path}.part`, [this.#headerOf(bytes), bytes]);
      await rename(`${path}.part`, path);
    } catch (error) {
      this.#logger.warn(`Could not save ${path}: ${String(error)}`);
      // On a full disk it would keep the last of the room.
      await rm(`${path}.part`, { force: true }).catch(() => {});
    }
  }

  #headerOf(bytes: Buffer): string {
    return `roomlog snapshot ${this.format} ${crc32c(bytes)}\n`;
  }
}
