import { randomInt } from 'node:crypto';
import { Command } from 'commander';
import { wholeNumber } from '../../apps/cli/src/flags.js';
import { endFile } from '../system/each-file.js';
import { killOften, type Tally } from './kills.js';

const { kills, seed } = new Command('npm run kills --')
  .description('Kills "roomlog start" at random moments, and checks that nothing acknowledged is lost or doubled.')
  .option('--kills <n>', 'how often', wholeNumber(1, 1_000_000), 200)
  .option('--seed <n>', 'gives the moments', wholeNumber(0, 2 ** 31), randomInt(1_000_000))
  .parse()
  .opts<{ kills: number; seed: number }>();

function describe(tally: Tally): string {
  const moments = Object.entries(tally.kills).map(([moment, count]) => `${moment} ${count}`);
  const total = Object.values(tally.kills).reduce((sum, count) => sum + count, 0);
  return `${total} kills (${moments.join(', ')}) of ${tally.installations} installations, with ${tally.bookings} bookings and ${tally.erasures} erasures`;
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void endFile().then(() => process.exit(1)));

console.error(`Seed ${seed}.`);
const tally = await killOften(kills, seed, (soFar) => console.error(describe(soFar)));
console.log(`Nothing was lost or doubled in ${describe(tally)}.`);
