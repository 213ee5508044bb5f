import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { Logger } from '@nestjs/common';
import { install } from '@sinonjs/fake-timers';
import type { World } from './world.js';

type Callback = (...args: unknown[]) => void;

/** What the product may say of the faults that it is dealt. */
const EXPECTED = /simulated: |decisions landed at offset|AbortError/;

/** Gives the world all that the product takes from its surroundings: timers, clocks, randomness and the logger. */
export function takeOver(world: World) {
  const clock = install({
    now: 0,
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'setImmediate', 'clearImmediate'],
  });
  const undo = [() => clock.uninstall()];
  function replace<Owner extends object>(owner: Owner, name: keyof Owner, standIn: unknown) {
    const original = owner[name];
    undo.push(() => void Object.assign(owner, { [name]: original }));
    Object.assign(owner, { [name]: standIn });
  }

  const schedule = clock.setTimeout;
  // A paused process runs its timers late, and may clear one in the meantime.
  const cleared = new WeakSet<object>();
  for (const name of ['setTimeout', 'setInterval', 'setImmediate'] as const) {
    const set = clock[name] as (callback: Callback, ...rest: unknown[]) => object;
    replace(clock, name, (callback: Callback, ...rest: unknown[]) => {
      const owner = world.current;
      if (!owner) throw new Error('a timer was set outside every process');
      const timer = set((...args) => owner.enter(() => cleared.has(timer) || callback(...args)), ...rest);
      return timer;
    });
  }
  const clear = clock.clearTimeout as (timer?: object) => void;
  replace(clock, 'clearTimeout', (timer?: object) => timer && cleared.add(timer) && clear(timer));

  const bytes = (size: number) => Buffer.from(Array.from({ length: size }, () => world.dice.below(256)));
  replace(Date, 'now', () => world.now + (world.current?.machine.skew ?? 0));
  replace(performance, 'now', () => world.elapsed);
  replace(Math, 'random', () => world.dice.below(2 ** 30) / 2 ** 30);
  replace(crypto, 'randomBytes', bytes);
  replace(crypto, 'randomUUID', () => bytes(16).toString('hex'));
  syncBuiltinESMExports();

  const complain = (message: string) => {
    world.note(`${world.current?.machine.name} says: ${message}`);
    if (message.includes('decisions landed at offset')) world.tally.add('a batch is not confirmed');
    if (!EXPECTED.test(message)) world.fail(new Error(`broken: nothing halts or goes wrong by itself\n${message}`));
  };
  Logger.overrideLogger({ log() {}, warn: complain, error: complain });
  process.on('unhandledRejection', world.fail);

  function restore() {
    process.off('unhandledRejection', world.fail);
    Logger.overrideLogger(false);
    for (const each of undo.toReversed()) each();
    syncBuiltinESMExports();
  }
  return { clock, schedule, restore };
}
