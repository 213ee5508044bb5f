import { median } from './median.js';
import { peerServer } from './peer-server.js';
import { roomlogServer } from './roomlog-server.js';
import type { Rig } from './sides.js';
import { BOOKINGS_PER_SECOND, measureStreams, STREAMS, STREAMS_OF_A_ROOM, type StreamFigures } from './streams-run.js';
import { markdown, whole } from './table.js';
import type { WithServer } from './workload.js';

const TARGET_MEGABYTES = 500;
const HEADINGS = ['side', 'open streams', 'resident MB', 'p50 ms', 'p99 ms', 'target'];

interface Side {
  readonly name: string;
  readonly withServer: WithServer;
  readonly target?: number;
  readonly runs: StreamFigures[];
}

/** One site with many open streams, beside the peer with LISTEN and NOTIFY. Both are durable. */
export async function streamsTable({ options, postgres, signal }: Rig): Promise<string> {
  const sides: Side[] = [
    { name: 'Roomlog, embedded log', withServer: roomlogServer(options), target: TARGET_MEGABYTES, runs: [] },
    {
      name: 'PostgreSQL',
      withServer: peerServer(postgres, { durable: true, poolSize: Math.min(...options.pool) }),
      runs: [],
    },
  ];
  for (let round = 1; round <= options.rounds; round++) {
    for (const { name, withServer, runs } of round % 2 === 1 ? sides : sides.toReversed()) {
      const figures = await withServer((server) => measureStreams(server, options.seconds, signal));
      runs.push(figures);
      console.error(
        `Round ${round} of ${options.rounds}, streams on ${name}: MB, p50, p99 ${cells([figures]).join(', ')}`,
      );
    }
  }

  const body = sides.map(({ name, runs, target }) => {
    const verdict = target && `${target} MB, ${runs.every(({ megabytes }) => megabytes < target) ? 'met' : 'MISSED'}`;
    return [name, whole(STREAMS), ...cells(runs), verdict || ''];
  });
  return [
    markdown(HEADINGS, new Set(['side', 'target']), body),
    '',
    `From request to notification, at ${BOOKINGS_PER_SECOND} bookings/s, each heard on ${STREAMS_OF_A_ROOM} streams.`,
    "Roomlog's memory includes its aggregator and its log. The peer's is that of its service, without PostgreSQL.",
  ].join('\n');
}

function cells(runs: readonly StreamFigures[]): string[] {
  const of = (figure: keyof StreamFigures): number => median(runs.map((run) => run[figure]));
  return [whole(of('megabytes')), of('p50').toFixed(2), of('p99').toFixed(2)];
}
