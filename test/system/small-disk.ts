import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scratchFolder } from './scratch-folder.js';

const UNSHARE = ['--user', '--map-root-user', '--mount'];

export const canMountDisks = spawnSync('unshare', [...UNSHARE, 'mount', '-t', 'tmpfs', 'disk', tmpdir()]).status === 0;

/** A real file system that can be filled. It is mounted in a namespace of its own, and goes with this process. */
export class SmallDisk implements AsyncDisposable {
  /** As the commands that run `through` it see it. */
  readonly folder = scratchFolder();
  readonly #holder;

  private constructor(megabytes: number) {
    const script = `mount -t tmpfs -o size=${megabytes}m disk "$0" && echo && exec cat`;
    this.#holder = spawn('unshare', [...UNSHARE, 'sh', '-c', script, this.folder], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
  }

  static async mount(megabytes: number): Promise<SmallDisk> {
    const disk = new SmallDisk(megabytes);
    await once(disk.#holder.stdout, 'data');
    return disk;
  }

  get through(): string[] {
    return ['nsenter', `--target=${this.#holder.pid}`, '--user', '--mount', '--preserve-credentials'];
  }

  /** The folder, from this process. SQLite cannot use it, as it resolves links by itself. */
  get fromOutside(): string {
    return `/proc/${this.#holder.pid}/root${this.folder}`;
  }

  async fill(): Promise<void> {
    const file = await open(join(this.fromOutside, 'filler'), 'a');
    try {
      for (const block = Buffer.alloc(1024 * 1024); ;) await file.write(block);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
    } finally {
      await file.close();
    }
  }

  free(): Promise<void> {
    return rm(join(this.fromOutside, 'filler'));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#holder.stdin.end();
    await once(this.#holder, 'close');
  }
}
