import type { StatusView } from '@roomlog/contracts';
import type { Answered } from '@roomlog/site';
import { Counter, exponentialBuckets, Gauge, Histogram, type Registry } from 'prom-client';

type Naming = { name: string; help: string; labelNames: string[]; registers: Registry[] };

const GAUGES: [name: string, help: string, read: (status: StatusView) => number | null][] = [
  ['lag_records', 'Records of the log that the replica has yet to read', ({ behind }) => behind],
  ['lag_seconds', 'Since the site was last known to be in step with the log', ({ ageSeconds }) => ageSeconds],
  ['cut_off', '1 while the site is cut off from the log', ({ cutOff }) => Number(cutOff)],
  ['halted_partitions', 'Partitions that the site has stopped reading', ({ halted }) => halted.length],
  ['disk_full', '1 while the replica or the embedded log cannot be written', ({ diskFull }) => Number(diskFull)],
  ['undecided_commands', 'Commands whose callers wait for a decision', ({ undecided }) => undecided],
  ['queued_requests', 'Requests that were taken while cut off, and are yet to be sent', ({ queued }) => queued],
  ['outbox_depth', "The chain's mail and webhook calls that are yet to be sent", ({ outbox }) => outbox.pending],
  ['outbox_failed', 'Those that were given up', ({ outbox }) => outbox.failed],
  [
    'outbox_oldest_seconds',
    'For how long the oldest that is yet to be sent has waited',
    ({ outbox }) => outbox.oldestSeconds,
  ],
];

/** The metrics of the sites of one process. */
export class SiteMetrics {
  readonly #requests: Counter;
  readonly #durations: Histogram;
  readonly #serving: Gauge;
  readonly #gauges: { gauge: Gauge; read: (status: StatusView) => number | null }[];

  constructor(registry: Registry) {
    const metric = (name: string, help: string, ...labels: string[]): Naming => ({
      name: `roomlog_site_${name}`,
      help,
      labelNames: ['site', ...labels],
      registers: [registry],
    });
    this.#requests = new Counter(metric('requests_total', 'Answers over HTTP', 'status'));
    this.#durations = new Histogram({
      ...metric(
        'request_duration_seconds',
        'From a request to its answer, with any decision between',
        'method',
        'route',
      ),
      buckets: exponentialBuckets(0.001, 2.5, 12),
    });
    this.#serving = new Gauge(metric('serving', '0 while the site answers nothing but 503'));
    this.#gauges = GAUGES.map(([name, help, read]) => ({ gauge: new Gauge(metric(name, help)), read }));
  }

  meterFor(site: string): (answered: Answered) => void {
    return ({ method, route, status, seconds }) => {
      this.#requests.inc({ site, status });
      // Anybody can make up a method or a path, and each would be kept for good.
      if (route) this.#durations.observe({ site, method, route }, seconds);
    };
  }

  /** What is not known is left out, rather than given as zero. */
  note(site: string, isServing: boolean, status: StatusView | undefined): void {
    this.#serving.set({ site }, Number(isServing));
    for (const { gauge, read } of this.#gauges) {
      const value = status ? read(status) : null;
      if (value === null) gauge.remove({ site });
      else gauge.set({ site }, value);
    }
  }
}
