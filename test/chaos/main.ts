import { randomInt } from 'node:crypto';
import { mkdirSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import { positive } from '../../bench/options.js';
import { Cluster } from './cluster/cluster.js';
import { FAULTS, type Fault } from './faults.js';
import { Run, type Plan } from './run.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const NAMES = FAULTS.map(({ name }) => name).join(', ');

function kindsIn(list: string): Fault[] {
  return list.split(',').map((name) => {
    const fault = FAULTS.find((each) => each.name === name);
    if (!fault) throw new InvalidArgumentError(`The kinds are ${NAMES}.`);
    return fault;
  });
}

const program = new Command('npm run chaos --')
  .description('Books on a real cluster while it is harmed, and checks what the clients saw. Exits 1 if a check fails.')
  .option('--faults <n>', 'how many', positive, FAULTS.length)
  .option('--seed <n>', 'for the order of the faults and their victims (default: a random one)', positive)
  .option('--kinds <list>', `any of ${NAMES} (default: all)`, kindsIn)
  .option('--minutes <n>', 'start no fault after this long, and go on to the checks', positive)
  .option('--dist <folder>', 'the build, of which a private copy runs (default: dist)')
  .option('--out <folder>', 'for the history, the report and the logs (default: a new one in .cache/chaos)');
const options = program.parse().opts<Partial<Plan> & Pick<Plan, 'faults'>>();
const plan: Plan = {
  seed: randomInt(1, 1_000_000),
  kinds: FAULTS,
  ...options,
  dist: resolve(options.dist ?? `${ROOT}dist`),
  out: resolve(options.out ?? `${ROOT}.cache/chaos/${new Date().toISOString().replaceAll(':', '-')}`),
};

const explain = (error: unknown): string => (error instanceof Error ? error.message : String(error));

if (process.platform !== 'linux') program.error('It needs Linux, whose /proc says who owns a connection.');
mkdirSync(plan.out, { recursive: true });
if (readdirSync(plan.out).length > 0) program.error(`${plan.out} is not empty.`);
const cluster = await Cluster.layOut(plan.out, plan.dist).catch((error: unknown) => program.error(explain(error)));
const run = new Run(plan, cluster);
console.log(`Seed ${plan.seed}. The history, the report and the logs go to ${plan.out}`);

const interrupted = new Promise<string>((stop) => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop(`interrupted by ${signal}.`));
});
const cutShort = await Promise.race([run.perform().catch(explain), interrupted]);
if (cutShort) run.findings.cutShort = cutShort;
console.log(`\n${run.save()}`);

const { verdict } = run.findings;
const passed = verdict !== undefined && Object.values(verdict).every(({ length }) => length === 0);
await cluster.end();
if (passed) await cluster.deleteData();
// A process that was only just starting goes with this one, to which it is tied.
process.exit(passed ? 0 : 1);
