import type { SideName } from './sides.js';
import type { Work } from './workload.js';

/** The targets hold at this many callers. */
export const TARGET_CALLERS = 256;

/** One comparison. Rows that name the same side share its runs. */
export interface Row {
  readonly name: string;
  readonly title: string;
  readonly roomlog: SideName;
  readonly peer: SideName;
  readonly work?: Work;
  /** For a row whose other side is Roomlog's own, which then makes plain bookings. */
  readonly besidePlain?: true;
  /** The least ratio of decisions a second. */
  readonly target?: number;
  /** Whether its p99 must also be lower than the other side's. */
  readonly lowerP99?: true;
  /** The greatest ratio of one caller's p50. */
  readonly aloneTarget?: number;
  /** For a row that means nothing at other numbers of callers. */
  readonly callers?: readonly number[];
}

/** On each log, beside Roomlog's own plain bookings. */
function besidePlain(work: Work, title: string, target: number): Row[] {
  const row = { work, besidePlain: true, target, callers: [TARGET_CALLERS] } as const;
  return [
    { ...row, name: work, title: `${title}, embedded log`, roomlog: 'embedded', peer: 'embedded' },
    {
      ...row,
      name: `${work}-kafka`,
      title: `${title}, Kafka, no fsync`,
      roomlog: 'kafka-no-fsync',
      peer: 'kafka-no-fsync',
    },
  ];
}

/** On the embedded log, with both sides durable. */
function besidePeer(work: Work, title: string): Row {
  return { name: work, title, work, roomlog: 'embedded', peer: 'peer', callers: [TARGET_CALLERS] };
}

export const ROWS: readonly Row[] = [
  {
    name: 'embedded',
    title: 'Embedded log, both durable',
    roomlog: 'embedded',
    peer: 'peer',
    target: 2,
    lowerP99: true,
    aloneTarget: 2,
  },
  {
    name: 'kafka',
    title: 'Kafka over HTTP, no fsync',
    roomlog: 'kafka-no-fsync',
    peer: 'peer-no-fsync',
    target: 2,
    aloneTarget: 4,
  },
  { name: 'kafka-fsync', title: 'Kafka over HTTP, both durable', roomlog: 'kafka', peer: 'peer' },
  {
    name: 'producers',
    title: 'Kafka producers, no fsync',
    roomlog: 'producers',
    peer: 'peer-batches',
    target: 2,
    callers: [TARGET_CALLERS],
  },
  { ...besidePeer('hot-room', 'One hot room'), target: 2 },
  { ...besidePeer('search', 'Free-room search, a million bookings'), roomlog: 'year', peer: 'peer-year', target: 3 },
  besidePeer('refused', 'Nine in ten refused'),
  besidePeer('many-rooms', '10,000 rooms'),
  besidePeer('schedules', 'Real schedules'),
  besidePeer('mix', '90% reads, 1,000 streams'),
  {
    name: 'series',
    title: '52-week series, embedded log',
    roomlog: 'embedded',
    peer: 'peer',
    work: 'series',
    callers: [1, TARGET_CALLERS],
  },
  ...besidePlain('hall', 'Three-section hall', 0.2),
  ...besidePlain('move', 'Move to another room', 0.2),
  ...besidePlain('subscribed', '100,000 subscriptions', 0.8),
];
