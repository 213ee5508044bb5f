// The entry of the processes that `startProducers` starts.
import 'reflect-metadata';
import { once } from 'node:events';
import { describeError } from '../describe-error.js';
import { connectKafka } from '../log-flags.js';
import { useProgramLog } from '../program-log.js';
import { produce } from './producer.js';
import type { Briefing, News } from './producers.js';
import { Tally, type Counts } from './tally.js';

const NEWS_EVERY_MS = 250;

const tell = (news: News): void => void process.send?.(news);
const stop = new AbortController();
const tally = new Tally();

/** Since the last time. */
function counts(): Counts {
  const news = {
    acknowledged: tally.acknowledged.splice(0),
    others: { ...tally.others },
    latencies: new Map(tally.latencies),
  };
  tally.latencies.clear();
  for (const kind of Object.keys(tally.others)) delete tally.others[kind];
  return news;
}

useProgramLog();
// A terminal's Ctrl-C comes here too, and the parent says when to stop.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
process.on('disconnect', () => process.exit());

const [{ order, share, kafka }] = (await once(process, 'message')) as [Briefing];
try {
  const log = kafka.brokers && (await connectKafka(kafka, { create: false, roles: ['load'] }));
  process.on('message', (word) => word === 'stop' && stop.abort());
  tell({ type: 'ready' });
  await once(process, 'message');
  const timer = setInterval(() => tell({ type: 'counts', counts: counts() }), NEWS_EVERY_MS);
  const milliseconds = await produce(order, share, { log, tally, stop: stop.signal });
  clearInterval(timer);
  tell({ type: 'counts', counts: counts() });
  tell({ type: 'done', milliseconds });
} catch (error) {
  tell({ type: 'failed', why: describeError(error) });
}
