import { expect } from 'vitest';
import { RoomlogProcess, roomlog, type Variables } from '../../../test/system/roomlog-process.js';
import { timed } from '../../timing.js';
import type { Timing } from '../timings.js';

/** Times commands, from the start of their process. */
export class Stopwatch {
  readonly timings: Timing[] = [];

  async time<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    let result: Result;
    this.timings.push({ name, first: await timed(async () => (result = await work())) });
    return result!;
  }

  /** @param more arguments that are left out of its name */
  async run(name: string, variables: Variables, ...more: string[]): Promise<void> {
    const { code, stderr } = await this.time(name, () => roomlog([...name.split(' '), ...more], variables));
    if (code !== 0) throw new Error(`${name}: ${stderr}`);
  }

  /** Of a service, which it then stops. */
  async start(name: string, variables: Variables, ...more: string[]): Promise<void> {
    await using service = new RoomlogProcess([name, ...more], { ROOMLOG_PORT: '0', ...variables });
    const isReady = () =>
      expect.poll(() => service.stdout + service.stderr, { interval: 10, timeout: 20_000 }).toContain('is ready');
    await this.time(`${name}, until ready`, isReady);
    await service.signal('SIGTERM');
  }
}
