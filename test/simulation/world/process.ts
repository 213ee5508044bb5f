import type { World } from './world.js';

/** What outlives a crash: a name, a clock, a network cable and a disk. It keeps one process running. */
export abstract class Machine {
  abstract readonly kind: 'aggregator' | 'site';
  /** How far its clock is ahead. */
  skew = 0;
  cutOffUntil = 0;
  process: Process | undefined;

  constructor(
    readonly world: World,
    readonly name: string,
  ) {}

  protected abstract boot(process: Process): Promise<void>;

  start() {
    const process = (this.process = new Process(this));
    process.later(0, () => void this.boot(process).catch(this.world.fail));
  }

  /** The process takes no further step. */
  crash() {
    if (!this.process) return;
    this.process = undefined;
    const { world } = this;
    world.after(world.dice.oneOf(10, 300, 3000, 20_000), () => this.start());
  }
}

export class Process {
  readonly world;
  pausedUntil = 0;

  constructor(readonly machine: Machine) {
    this.world = machine.world;
  }

  get isAlive() {
    return this.machine.process === this;
  }

  enter(step: () => unknown) {
    const { world } = this;
    if (!this.isAlive) return;
    if (world.elapsed < this.pausedUntil) return this.later(this.pausedUntil - world.elapsed, step);
    world.current = this;
    step();
  }

  later(milliseconds: number, step: () => unknown) {
    this.world.after(milliseconds, () => this.enter(step));
  }

  /** Ends an await for the log or a disk, unless the process crashes at it. */
  resume(milliseconds: number, step: () => unknown) {
    const { kind, name } = this.machine;
    this.later(milliseconds, () => (this.world.strikes(`${kind} crashes`, name) ? this.machine.crash() : step()));
  }

  wait(milliseconds: number) {
    return new Promise<void>((resolve) => this.resume(milliseconds, resolve));
  }

  /** For work on a real file that has just begun. The process learns of its end in a step of its own. */
  async finish<Result>(work: Promise<Result>) {
    this.world.standStillFor(work);
    await this.wait(this.world.dice.oneOf(0, 1, 5, 40));
    return work;
  }
}
