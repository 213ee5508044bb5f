import { fork, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { UsageError } from '../flags.js';
import type { KafkaFlags } from '../log-flags.js';
import { produce, type Means, type Order } from './producer.js';
import type { Counts } from './tally.js';
import { WHOLE, type Share } from './workload.js';

/** Sent as a message, since `ps` would show a token or a password among the arguments. */
export interface Briefing {
  readonly order: Order;
  readonly share: Share;
  readonly kafka: KafkaFlags;
}

export type News =
  | { readonly type: 'ready' }
  | { readonly type: 'counts'; readonly counts: Counts }
  | { readonly type: 'done'; readonly milliseconds: number }
  | { readonly type: 'failed'; readonly why: string };

export interface Producers extends Disposable {
  /** Sets them all off at once, and gives the milliseconds until the last answer. */
  run(): Promise<number>;
}

/** Resolves when all are ready. One works in this process, and several in one each. All count in the same tally. */
export async function startProducers(count: number, order: Order, kafka: KafkaFlags, means: Means): Promise<Producers> {
  if (count === 1) return { run: () => produce(order, WHOLE, means), [Symbol.dispose]() {} };

  const { tally, stop } = means;
  const children = Array.from({ length: count }, (_, index) => {
    const child = fork(join(import.meta.dirname, 'load-producer-process.js'), { serialization: 'advanced' });
    child.on('message', (news: News) => news.type === 'counts' && tally.add(news.counts));
    child.send({ order, share: { index, of: count }, kafka } satisfies Briefing);
    return { child, ready: newsOf(child, 'ready'), done: newsOf(child, 'done') };
  });
  const tell = (word: 'go' | 'stop'): void => children.forEach(({ child }) => child.send(word, () => {}));
  const dismiss = (): void => children.forEach(({ child }) => child.connected && child.disconnect());
  const allDone = Promise.all(children.map(({ done }) => done));
  try {
    await Promise.race([Promise.all(children.map(({ ready }) => ready)), allDone]);
  } catch (error) {
    dismiss();
    throw error;
  }
  return {
    async run() {
      tell(stop.aborted ? 'stop' : 'go');
      stop.addEventListener('abort', () => tell('stop'));
      return Math.max(...(await allDone).map(({ milliseconds }) => milliseconds));
    },
    [Symbol.dispose]: dismiss,
  };
}

function newsOf<Type extends News['type']>(child: ChildProcess, type: Type): Promise<Extract<News, { type: Type }>> {
  return new Promise((resolve, reject) => {
    const fail = (why: string): void => reject(new UsageError(`a producer failed: ${why}`));
    child.on('message', (news: News) => {
      if (news.type === type) resolve(news as Extract<News, { type: Type }>);
      else if (news.type === 'failed') fail(news.why);
    });
    child.on('error', ({ message }) => fail(message));
    child.on('exit', (code, signal) => fail(`its process ended with ${signal ?? code}`));
  });
}
