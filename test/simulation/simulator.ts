import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Run, type RunOptions } from './run.js';
import { Disk } from './services/disk.js';
import { Tally, World } from './world/world.js';

/** Seeds up to this one have short runs, and those past it long ones. So a seed is all that a replay needs. */
export const LAST_SHORT_SEED = 100_000;

export class BrokenRun extends Error {
  constructor(
    readonly seed: number,
    readonly trace: readonly string[],
    cause: unknown,
  ) {
    const why = cause instanceof Error ? cause.message : String(cause);
    super(`seed ${seed} fails. Replay it with: npm run simulate -- --seed ${seed}\n${why}`, { cause });
  }
}

/** Plays one seed after another. While it does, it has the timers and the clocks of the whole thread. */
export class Simulator implements AsyncDisposable {
  readonly tally = new Tally();

  private constructor(
    private readonly folder: string,
    private readonly disks: readonly Disk[],
  ) {}

  static async open() {
    const folder = await mkdtemp(join(tmpdir(), 'roomlog-simulation-'));
    const disks = await Promise.all([1, 2, 3, 4].map((number) => Disk.open(join(folder, `replica-${number}`))));
    return new Simulator(folder, disks);
  }

  /**
   * Gives the trace.
   * @throws {BrokenRun}
   */
  async play(seed: number, tamper?: RunOptions['tamper']) {
    const folder = join(this.folder, 'snapshots');
    await rm(folder, { recursive: true, force: true });
    using world = new World(seed, this.tally);
    const errands = seed <= LAST_SHORT_SEED ? 16 : world.dice.oneOf(40, 80, 200);
    try {
      await world.play(() => new Run(world, { errands, folder, disks: this.disks, tamper }).play());
      return world.trace;
    } catch (cause) {
      throw new BrokenRun(seed, world.trace, cause);
    }
  }

  report() {
    return [...this.tally]
      .toSorted(([a], [b]) => a.localeCompare(b, 'en'))
      .map(([what, count]) => `${String(count).padStart(9)}  ${what}`)
      .join('\n');
  }

  async [Symbol.asyncDispose]() {
    for (const disk of this.disks) await disk.close();
    await rm(this.folder, { recursive: true });
  }
}
