import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, watch } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tracesIn } from '../system/raw-bytes.js';
import { roomlog, RoomlogProcess } from '../system/roomlog-process.js';
import { GuestBook } from './guest-book.js';

export type Moment = 'first start' | 'first admin' | 'start' | 'bookings' | 'erasure' | 'snapshots';

/** One data folder, and the `roomlog start` that is killed on it again and again. */
export class Installation implements AsyncDisposable {
  readonly guests = new GuestBook();
  readonly #folder = mkdtempSync(join(tmpdir(), 'roomlog-kills-'));
  #process: RoomlogProcess | undefined;
  #password = '';

  /** @param opening milliseconds that the last start took, from its first touch of the folder */
  constructor(private readonly opening: { took: number }) {
    mkdirSync(join(this.#folder, 'snapshots'));
  }

  /**
   * @param share from 0 to 1: how far into that moment
   * @returns false if the process had ended by itself
   */
  async kill(moment: Moment, share: number): Promise<boolean> {
    const work: Promise<unknown>[] = [];
    if (moment === 'first admin') {
      await this.#untilTouched('', /^first-password/, () => this.#launch().ready());
      await sleep(share * 60);
    } else if (moment === 'first start' || moment === 'start') {
      await this.#untilTouched('', /./, () => this.#launch().ready());
      await sleep(share * this.opening.took);
    } else {
      const running = await this.#startAndCheck();
      const pressing = this.guests.press();
      work.push(pressing);
      const before = this.guests.acknowledged.size;
      await Promise.race([pressing, until('bookings go on', () => this.guests.acknowledged.size > before + 20)]);
      if (moment === 'erasure') work.push(this.guests.eraseOne());
      // A stop writes them.
      if (moment === 'snapshots') await this.#untilTouched('snapshots', /./, () => running.signal('SIGTERM'));
      if (moment !== 'snapshots' || share > 0.5) await sleep(share * (moment === 'snapshots' ? 3 : 300));
    }
    const [{ code }] = await Promise.all([this.#end('SIGKILL'), ...work]);
    return code === null;
  }

  async verify(): Promise<void> {
    await this.#startAndCheck();
    const { erasedNames } = this.guests;
    await until('no file has an erased name', async () => (await tracesIn(this.#folder, erasedNames)).length === 0);
    assert.deepEqual(await tracesIn(this.#folder, [this.#password]), []);
    assert.equal((await this.#end('SIGTERM')).code, 0);
    const replica = join(this.#folder, 'replica-site-1.sqlite');
    const { code, stdout, stderr } = await roomlog(['audit', 'verify', '--data', this.#folder, '--replica', replica]);
    assert.equal(code, 0, stdout + stderr);
  }

  #launch(): RoomlogProcess {
    return (this.#process = new RoomlogProcess(['start', '--port', '0', '--data', this.#folder]));
  }

  async #startAndCheck(): Promise<RoomlogProcess> {
    const running = this.#launch();
    await this.#untilTouched('', /./, () => running.ready());
    const touched = performance.now();
    [this.guests.url = ''] = await running.ready();
    this.opening.took = performance.now() - touched;
    this.#notePassword(running.stdout);
    assert.ok(this.#password, 'no start has shown the password');
    await this.guests.signIn(this.#password);
    await this.guests.check();
    return running;
  }

  async #end(signal: NodeJS.Signals): Promise<{ code: number | null }> {
    assert.ok(this.#process);
    const { code, stdout, stderr } = await this.#process.signal(signal);
    this.#notePassword(stdout);
    assert.doesNotMatch(stderr, /HALTED|"level":"error"|rebuilt|corrupt/);
    assert.ok(!code, stderr);
    return { code };
  }

  #notePassword(output: string): void {
    this.#password = /password (\S+) \(shown only/.exec(output)?.[1] ?? this.#password;
  }

  /** Or until the action has ended without that. */
  async #untilTouched(subfolder: string, name: RegExp, act: () => Promise<unknown>): Promise<void> {
    const watcher = watch(join(this.#folder, subfolder));
    const touched = new Promise<void>((resolve) =>
      watcher.on('change', (_, file) => name.test(String(file)) && resolve()),
    );
    await Promise.race([touched, act()]).finally(() => watcher.close());
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#process?.signal('SIGKILL');
    await rm(this.#folder, { recursive: true, force: true });
  }
}

async function until(what: string, condition: () => boolean | Promise<boolean>): Promise<void> {
  for (const giveUpAt = Date.now() + 60_000; !(await condition()); await sleep(10))
    assert.ok(Date.now() < giveUpAt, `gave up waiting until ${what}`);
}
