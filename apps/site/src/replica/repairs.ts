import { LogSetupError } from '@roomlog/log';

const MOST = 2;
const WITHIN = 24 * 60 * 60_000;

/** A file that is corrupt again and again is on a bad disk, where more copies would only use up the room. */
export class Repairs {
  #made: { file: string; at: number }[] = [];

  allow(file: string): void {
    const now = performance.now();
    this.#made = this.#made.filter(({ at }) => now - at < WITHIN);
    if (this.#made.filter((repair) => repair.file === file).length >= MOST)
      throw new LogSetupError(`${file} is corrupt for the third time in a day: check the disk, and start again`);
    this.#made.push({ file, at: now });
  }
}
