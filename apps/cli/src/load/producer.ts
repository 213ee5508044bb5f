import type { ChainPosition, LogClient } from '@roomlog/log';
import { httpGenerator } from './http-generator.js';
import { kafkaGenerator } from './kafka-generator.js';
import type { Tally } from './tally.js';
import { fixedRate, flatOut } from './timetable.js';
import { randomStays, type Share } from './workload.js';

/** How hard all the producers press, together. */
export interface Pressure {
  readonly callers: number;
  readonly seconds: number;
  /** Requests a second. Without it, each caller books again as soon as it is answered. */
  readonly rate?: number;
  readonly seed: number;
}

/** What every producer of a load is told. */
export interface Order extends Pressure {
  readonly urls: readonly string[];
  readonly token: string;
  readonly actor: string;
  readonly hotelId: string;
  readonly roomIds: readonly string[];
  /** On Kafka, where the decisions ended before the load. */
  readonly tips: readonly ChainPosition[];
}

export interface Means {
  /** Without it, the load goes over HTTP. */
  readonly log?: LogClient;
  readonly tally: Tally;
  readonly stop: AbortSignal;
}

/** Sends a share of the load, and gives the milliseconds from its first request to its last answer. */
export async function produce(order: Order, share: Share, { log, tally, stop }: Means): Promise<number> {
  const { seconds, rate } = order;
  const generate = log
    ? kafkaGenerator(log, order.tips, { actor: order.actor, idPrefix: `${order.hotelId}-p${share.index}-` })
    : httpGenerator(order.urls, order.token, share);
  const term = { began: performance.now(), seconds, stop };
  await generate({
    callers: Math.ceil((order.callers - share.index) / share.of),
    nextStay: randomStays(order.roomIds, order.seed, share),
    tally,
    timetable: rate ? fixedRate(rate, term, share, tally) : flatOut(term),
  });
  return performance.now() - term.began;
}
