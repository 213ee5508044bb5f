import { randomInt } from 'node:crypto';
import { Command, Option } from 'commander';
import { positive } from '../../bench/options.js';
import { BrokenRun, LAST_SHORT_SEED, Simulator } from './simulator.js';

const options = new Command('npm run simulate --')
  .description(
    'Runs the aggregator and the sites on a simulated log and clock, under faults, and audits every promise.',
  )
  .addOption(
    new Option('--minutes <number>', 'go on for this long (default: 1)').argParser(positive).conflicts('seeds'),
  )
  .option('--seeds <number>', 'play this many seeds', positive)
  .option('--from <seed>', `the first seed (default: a random one). Those up to ${LAST_SHORT_SEED} are short`, positive)
  .addOption(
    new Option('--seed <seed>', 'replay one seed, and print its trace')
      .argParser(positive)
      .conflicts(['minutes', 'seeds', 'from']),
  )
  .parse()
  .opts<{ minutes?: number; seeds?: number; from?: number; seed?: number }>();

const first = options.seed ?? options.from ?? randomInt(LAST_SHORT_SEED + 1, 2 ** 30);
const most = options.seed ? 1 : (options.seeds ?? Infinity);
const until = most < Infinity ? Infinity : performance.now() + (options.minutes ?? 1) * 60_000;

await using simulator = await Simulator.open();
// The run under way is finished, so that the report is whole and the files are removed.
const interrupted = new AbortController();
process.once('SIGINT', () => interrupted.abort());
let [played, failed] = [0, 0];
for (; played < most && performance.now() < until && !interrupted.signal.aborted; played++) {
  try {
    const trace = await simulator.play(first + played);
    if (options.seed) console.log(trace.join('\n'));
  } catch (error) {
    if (!(error instanceof BrokenRun)) throw error;
    failed++;
    if (options.seed) console.log(error.trace.join('\n'), '\n', error.cause);
    else console.error(error.message.slice(0, 500));
  }
}
if (!options.seed) console.log(simulator.report());
console.log(
  `Played seeds ${first} to ${first + played - 1}: ${failed === 0 ? 'every promise was kept' : `${failed} failed`}.`,
);
process.exitCode = failed === 0 ? 0 : 1;
