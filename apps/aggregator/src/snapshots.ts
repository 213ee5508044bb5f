import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { Logger } from '@nestjs/common';
import { fromSnapshot, SNAPSHOT_FORMAT, toSnapshot, type PartitionState, type Snapshot } from '@roomlog/domain';
import { holdsPosition, sha256, type ChainPosition, type Log } from '@roomlog/log';

/** A partition's state, and the place in its chain that the state stands for. */
export interface Folded {
  readonly state: PartitionState;
  readonly position: ChainPosition;
}

const headerOf = (content: Buffer): string => `roomlog snapshot ${SNAPSHOT_FORMAT} ${sha256(content)}\n`;

/** Snapshots only shorten a start, so one that is in any doubt is ignored, and one that cannot be saved is skipped. */
export class Snapshots {
  readonly #logger = new Logger('Snapshots');

  constructor(
    private readonly log: Log,
    private readonly folder: string,
  ) {}

  async load(partition: number): Promise<Folded | undefined> {
    const saved = await this.#read(partition).catch(() => undefined);
    if (!saved || !(await holdsPosition(this.log, partition, saved.position))) return undefined;
    return { state: fromSnapshot(saved.snapshot), position: saved.position };
  }

  async #read(partition: number): Promise<{ snapshot: Snapshot; position: ChainPosition } | undefined> {
    const file = await readFile(this.#file(partition));
    const content = file.subarray(file.indexOf('\n') + 1);
    if (file.toString('latin1', 0, file.length - content.length) !== headerOf(content)) return undefined;
    return deserialize(content) as { snapshot: Snapshot; position: ChainPosition };
  }

  /** Copies the state before it returns, so the caller may go on deciding. */
  async save({ state, position }: Folded): Promise<void> {
    const file = this.#file(state.partition);
    try {
      const content = serialize({ snapshot: toSnapshot(state), position });
      await mkdir(this.folder, { recursive: true });
      await writeFile(`${file}.part`, [headerOf(content), content]);
      await rename(`${file}.part`, file);
    } catch (error) {
      this.#logger.warn(`Could not save ${file}: ${String(error)}`);
    }
  }

  #file(partition: number): string {
    return join(this.folder, `partition-${partition}`);
  }
}
