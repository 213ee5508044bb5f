import { randomInt } from 'node:crypto';
import { Command, InvalidArgumentError } from 'commander';
import { flag, UsageError, wholeNumber } from '../flags.js';
import { addKafkaFlags, connectKafka, type KafkaFlags } from '../log-flags.js';
import { INTERRUPTED_EXIT_CODE, watchInterruption } from './interruption.js';
import { failure, inWords } from './report.js';
import { MAX_SEED } from './workload.js';

type Urls = readonly [string, ...string[]];

type LoadFlags = KafkaFlags & {
  readonly url: Urls;
  readonly username: string;
  readonly password?: string;
  readonly callers?: number;
  readonly rate?: number;
  readonly producers: number;
  readonly seconds: number;
  readonly rooms: number;
  readonly seed?: number;
  readonly json?: boolean;
};

const DEFAULT_URLS: Urls = ['http://127.0.0.1:3000'];
const DEFAULT_CALLERS = { http: 64, kafka: 2000 };

const ABOUT = `
It makes a hotel of its own, books one-hour meetings there at random in the year 2001, checks them, and retires the
hotel. The log keeps them for ever, as it keeps everything. It exits with 1 if two bookings overlap, an acknowledged
one is missing, or nothing was decided.`;

export function loadCommand(): Command {
  const { http, kafka } = DEFAULT_CALLERS;
  const command = new Command('load')
    .description('load test over HTTP or, with --brokers, with Kafka producers')
    .addOption(
      flag('--url <list>', 'the sites, with commas between').argParser(urls).default(DEFAULT_URLS, DEFAULT_URLS[0]),
    )
    .addOption(flag('--username <name>', 'an admin of the chain').default('admin'))
    .addOption(flag('--password <password>', "that user's password; by default, ROOMLOG_ADMIN_PASSWORD"))
    .addOption(
      flag(
        '--callers <n>',
        `the most requests in flight; ${http} over HTTP and ${kafka} on Kafka by default`,
      ).argParser(wholeNumber(1, 50_000)),
    )
    .addOption(
      flag(
        '--rate <n>',
        'requests a second, each timed from when it was due; by default, as many as are answered',
      ).argParser(wholeNumber(1, 1_000_000)),
    )
    .addOption(
      flag('--producers <n>', 'processes that share the callers and the rate').argParser(wholeNumber(1, 64)).default(1),
    )
    .addOption(flag('--seconds <n>', 'how long to send').argParser(wholeNumber(1, 3600)).default(10))
    .addOption(flag('--rooms <n>', 'how many rooms to make').argParser(wholeNumber(1, 10_000)).default(200))
    .addOption(flag('--seed <n>', 'repeats the requests of an earlier load').argParser(wholeNumber(1, MAX_SEED)))
    .addOption(flag('--json', 'print the report as JSON'))
    .addHelpText('after', ABOUT);
  return addKafkaFlags(command).action(load);
}

function urls(list: string, earlier: Urls): Urls {
  const origins = list.split(',').map((text) => {
    if (/^https?:\/\//.test(text.trim()) && URL.canParse(text)) return new URL(text).origin;
    throw new InvalidArgumentError(`A site's URL looks like ${DEFAULT_URLS[0]}.`);
  }) as [string, ...string[]];
  return earlier === DEFAULT_URLS ? origins : [...earlier, ...origins];
}

async function load(flags: LoadFlags): Promise<void> {
  // Only now, or every site would carry their HTTP client.
  const [{ runLoad }, { SiteClient }] = await Promise.all([import('./run-load.js'), import('./site-client.js')]);
  const password = flags.password ?? process.env.ROOMLOG_ADMIN_PASSWORD;
  if (!password) throw new UsageError(`give the password of ${flags.username} in ROOMLOG_PASSWORD or with --password`);
  const { rate, seconds, producers, callers = DEFAULT_CALLERS[flags.brokers ? 'kafka' : 'http'] } = flags;
  if (producers > callers)
    throw new UsageError(`${producers} producers need at least as many --callers, not ${callers}`);

  await using site = new SiteClient(flags.url);
  const log = flags.brokers && (await connectKafka(flags, { create: false, roles: ['load'] }));
  await using _log = { [Symbol.asyncDispose]: async (): Promise<void> => log?.close() };
  using interruption = watchInterruption();

  const plan = {
    credentials: { username: flags.username, password },
    rooms: flags.rooms,
    pressure: { callers, seconds, rate, seed: flags.seed ?? randomInt(1, MAX_SEED) },
    producers,
    kafka: flags,
    log,
  };
  const report = await runLoad(site, plan, interruption.signal);
  console.log(flags.json ? JSON.stringify(report) : inWords(report));
  if (failure(report)) process.exitCode = 1;
  else if (interruption.signal.aborted) process.exitCode = INTERRUPTED_EXIT_CODE;
}
