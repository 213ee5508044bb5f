import { join } from 'node:path';
import { fromSnapshot, SNAPSHOT_FORMAT, toSnapshot, type PartitionState, type Snapshot } from '@roomlog/domain';
import { holdsPosition, SnapshotFile, type ChainPosition, type Log } from '@roomlog/log';

/** A partition's state, and the place in its chain that the state stands for. */
export interface Folded {
  readonly state: PartitionState;
  readonly position: ChainPosition;
}

export class Snapshots {
  constructor(
    private readonly log: Log,
    private readonly folder: string,
  ) {}

  async load(partition: number): Promise<Folded | undefined> {
    const saved = await this.#file(partition).load();
    if (!saved || !(await holdsPosition(this.log, partition, saved.position))) return undefined;
    return { state: fromSnapshot(saved.snapshot), position: saved.position };
  }

  /** Copies the state before it returns, so the caller may go on deciding. */
  save({ state, position }: Folded): Promise<void> {
    return this.#file(state.partition).save({ snapshot: toSnapshot(state), position });
  }

  #file(partition: number): SnapshotFile<{ snapshot: Snapshot; position: ChainPosition }> {
    return new SnapshotFile(join(this.folder, `partition-${partition}`), SNAPSHOT_FORMAT);
  }
}
