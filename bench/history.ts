import { join } from 'node:path';
import { FIXED_BOOKINGS, furnish, lengthen, type Growth } from './history/long-log.js';
import { median } from './median.js';
import { ROOMLOG, runNode } from './roomlog-server.js';
import { TARGET_CALLERS } from './rows.js';
import { scratchFolder } from './scratch-folder.js';
import { SIDES, type Rig } from './sides.js';
import { markdown, whole } from './table.js';
import { openDesk } from './timeline/desk.js';
import { inTurn, timed } from './timing.js';

const SIZES = [100_000, 1_000_000];
/** Ten times the log may cost this much more than its share, for noise and caches. */
const LEEWAY = 1.5;

interface Long {
  readonly folder: string;
  readonly decisions: number;
}

async function restart({ folder }: Long): Promise<number> {
  // A replica that was only just rebuilt has no snapshot yet.
  await (await openDesk(folder, '--backups', '0'))[Symbol.asyncDispose]();
  await using desk = await openDesk(folder, '--backups', '0');
  return desk.readyAfter;
}

export const verdict = (target: string, isMet: boolean): string => `${target}: ${isMet ? 'met' : 'MISSED'}`;

function rateRow(title: string, [few = 0, many = 0]: number[], bookings: number, least: number): string[] {
  const shown = (rate: number): string => `${whole(rate)}/s, ${(rate / bookings).toFixed(1)}× HTTP`;
  const targets = [
    verdict(`${least}× HTTP`, Math.min(few, many) >= least * bookings),
    verdict('linear', few <= LEEWAY * many),
  ];
  return [title, shown(few), shown(many), targets.join('; ')];
}

function timeRow(title: string, [few = 0, many = 0]: number[]): string[] {
  const shown = (time: number): string => `${time < 100 ? time.toFixed(2) : whole(time)} ms`;
  return [title, shown(few), shown(many), verdict('no slower', many <= LEEWAY * few)];
}

export async function historyTable(rig: Rig): Promise<string> {
  const { signal } = rig;
  await using scratch = await scratchFolder();
  const start = await furnish(join(scratch.path, 'start'));
  const run = (...args: string[]): Promise<number> => timed(() => runNode([ROOMLOG, ...args], signal));
  const logsOf = (growth: Growth): Promise<Long[]> =>
    inTurn(SIZES, async (size) => {
      console.error(`Making a log of ${whole(size)} ${growth}`);
      const folder = join(scratch.path, `${growth}-${size}`);
      const { decisions } = await lengthen(start, folder, [size, growth], signal);
      // The other's rebuild is measured, and so has the machine to itself.
      if (growth === 'changes') await run('rebuild', '--data', folder);
      return { folder, decisions };
    });
  const [changes, bookings] = await Promise.all([logsOf('changes'), logsOf('bookings')]);

  console.error('Booking over HTTP, verifying and rebuilding');
  const { bookingsPerSecond } = await (await SIDES.embedded(rig))(TARGET_CALLERS, 'booking');
  const launch = median([await run('--help'), await run('--help'), await run('--help')]);
  const rateOf =
    (...command: string[]) =>
    async ({ folder, decisions }: Long): Promise<number> =>
      (1000 * decisions) / ((await run(...command, '--data', folder)) - launch);
  const verified = await inTurn(bookings, rateOf('audit', 'verify'));
  const rebuilt = await inTurn(bookings, rateOf('rebuild'));

  console.error('Restarting');
  const restarts = await inTurn(changes, restart);
  const rows = [
    rateRow('audit verify', verified, bookingsPerSecond, 10),
    rateRow('rebuild', rebuilt, bookingsPerSecond, 5),
    timeRow('Restart, log of changes', restarts),
  ];
  return [
    markdown(['work', ...SIZES.map((size) => `${whole(size)} decisions`), 'target'], new Set(['work', 'target']), rows),
    '',
    `On the embedded log, where ${TARGET_CALLERS} callers made ${whole(bookingsPerSecond)} bookings a second over HTTP.`,
    `Rates leave out the ${whole(launch)} ms that Node takes to load the command. The log of changes is of changes and`,
    `refusals to ${whole(FIXED_BOOKINGS)} bookings; in the other, every decision is a new booking.`,
  ].join('\n');
}
