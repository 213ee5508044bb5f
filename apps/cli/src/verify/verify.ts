import { DIRECTORY } from '@roomlog/contracts';
import { partitioner, restorationOf, type Log } from '@roomlog/log';
import { withProgressBar } from '../progress-bar.js';
import { differencesFrom, digestOf, readDigest, type Digest } from './digest.js';
import { checkHistory, type PartitionReport } from './history.js';
import { ReplicaCheck } from './replica-check.js';

export interface VerifyOptions {
  readonly replica?: readonly string[];
  readonly against?: string;
  readonly signal?: AbortSignal;
}

type Print = (line: string) => void;

const MOST_NAMED = 20;

/** Prints what it finds, and gives whether all is well. */
export async function verify(openLog: () => Promise<Log>, options: VerifyOptions, print: Print): Promise<boolean> {
  const { signal = new AbortController().signal } = options;
  const digest = options.against === undefined ? undefined : readDigest(options.against);
  const replicas: ReplicaCheck[] = [];
  let opened: Log | undefined;
  try {
    for (const file of options.replica ?? []) replicas.push(await ReplicaCheck.begin(file));
    const log = (opened = await openLog());
    const history = await withProgressBar('Verifying the history', (progress) =>
      checkHistory(log, { openAgain: openLog, earlier: digest?.numbers, progress, signal }),
    );
    const notice = (await restorationOf(log)) && partitioner(log.partitions)(DIRECTORY);
    let isWell = tellHistory(history, notice, print);
    if (digest) isWell = tellPrefix(digest, history, print) && isWell;

    for (const [index, replica] of replicas.entries()) {
      const problems = await withProgressBar(`Verifying replica ${index + 1}`, (progress) =>
        replica.problems(log, history, { progress, signal }),
      );
      for (const problem of problems) print(`BAD: replica ${replica.file}: ${problem}`);
      const verdict =
        problems.length > 0 ? 'does not match the log' : `matches the log: ${replica.decisions} decisions`;
      print(`The replica ${replica.file} ${verdict}.`);
      isWell &&= problems.length === 0;
    }
    // A digest of what is in doubt would vouch for it later.
    if (isWell) print(`Digest: ${digestOf(history.map(({ head }) => head))}`);
    return isWell;
  } finally {
    await Promise.all([opened?.close(), ...replicas.map((replica) => replica.close())]);
  }
}

/** @param notice the partition in which a restore has left its record */
function tellHistory(history: readonly PartitionReport[], notice: number | undefined, print: Print): boolean {
  for (const [partition, { head, skipped, problems, doubts, losses }] of history.entries()) {
    const strays = skipped - Number(partition === notice);
    const aside = strays > 0 ? ` (and ${strays} stray records, which readers skip)` : '';
    if (problems.length === 0) print(`partition ${partition}: ${head.number} decisions${aside}, head ${head.hash}`);
    for (const problem of problems.slice(0, MOST_NAMED)) print(`BAD: ${problem}`);
    if (problems.length > MOST_NAMED) print(`BAD: partition ${partition}: and ${problems.length - MOST_NAMED} more`);
    if (doubts[0]) print(`WARNING: ${doubts[0]}`);
    for (const loss of losses.slice(0, MOST_NAMED)) print(`WARNING: ${loss}`);
    if (losses.length > MOST_NAMED) print(`WARNING: partition ${partition}: and ${losses.length - MOST_NAMED} more`);
  }
  const damaged = history.filter(({ problems }) => problems.length > 0).length;
  print(
    damaged > 0
      ? `The history is damaged, in ${damaged} of ${history.length} partitions.`
      : `The history is intact: ${history.reduce((sum, { head }) => sum + head.number, 0)} decisions, and no overlap.`,
  );
  return damaged === 0;
}

function tellPrefix(digest: Digest, history: readonly PartitionReport[], print: Print): boolean {
  const differences = differencesFrom(
    digest,
    history.map(({ earlier }) => earlier),
  );
  for (const difference of differences) print(`BAD: ${difference}`);
  print(`The digest's history is ${differences.length > 0 ? 'not' : 'still'} a prefix of this log.`);
  return differences.length === 0;
}
