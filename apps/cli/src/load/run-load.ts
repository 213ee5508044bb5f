import type { Credentials } from '@roomlog/contracts';
import { chainTip, type Log } from '@roomlog/log';
import { UsageError } from '../flags.js';
import type { KafkaFlags } from '../log-flags.js';
import { check, type Listed } from './check.js';
import { bookInEachPartition } from './kafka-generator.js';
import type { Pressure } from './producer.js';
import { startProducers } from './producers.js';
import { showProgress } from './progress.js';
import { count, type LoadReport, speedOf } from './report.js';
import type { SiteClient } from './site-client.js';
import { Tally } from './tally.js';
import { Venue } from './venue.js';

export interface Plan {
  readonly credentials: Credentials;
  readonly rooms: number;
  readonly pressure: Pressure;
  readonly producers: number;
  /** How a producer in another process reaches the log. */
  readonly kafka: KafkaFlags;
  /** Without it, the load goes over HTTP. */
  readonly log?: Log;
}

/** Makes rooms, books them, checks the result and retires them. An interruption only cuts the first two short. */
export async function runLoad(site: SiteClient, plan: Plan, interruption: AbortSignal): Promise<LoadReport> {
  const { log, pressure } = plan;
  const { token, user } = await site.signIn(plan.credentials);
  if (!user.roles.some(({ role, hotelId }) => role === 'admin' && !hotelId)) {
    throw new UsageError(`${user.username} is not an admin of the chain, so cannot make a hotel for the load`);
  }
  await site.synchronise();

  const venue = new Venue(site);
  try {
    console.error(`Making the hotel ${venue.id}, with ${count(plan.rooms)} rooms`);
    await venue.create(plan.rooms, interruption);
    await site.synchronise();
    const { id: hotelId, roomIds } = venue;
    const tips = log ? await Promise.all(Array.from({ length: log.partitions }, (_, n) => chainTip(log, n))) : [];
    const order = { ...pressure, urls: site.urls, token, actor: user.id, hotelId, roomIds, tips };

    const tally = new Tally();
    using producers = await startProducers(plan.producers, order, plan.kafka, { log, tally, stop: interruption });
    const progress = showProgress(tally, pressure.seconds);
    const began = performance.now();
    const milliseconds = await producers.run().finally(() => progress[Symbol.dispose]());
    console.error(`Checking ${count(tally.acknowledged.length)} bookings`);
    if (log) await bookInEachPartition(log, site, roomIds);
    await site.synchronise();
    return {
      via: log ? 'kafka' : 'http',
      hotelId,
      rooms: roomIds.length,
      callers: pressure.callers,
      producers: plan.producers,
      rate: pressure.rate,
      seed: pressure.seed,
      catchUpSeconds: inSeconds(performance.now() - began - milliseconds),
      ...speedOf(tally, inSeconds(milliseconds)),
      check: await check(tally.acknowledged, site.pages<Listed>('/bookings', { hotelId: venue.id })),
    };
  } finally {
    await venue.retire().then(
      () => console.error(`Retired the hotel ${venue.id} and its rooms`),
      (error: unknown) => console.error(`Retire the hotel ${venue.id} by hand: ${(error as Error).message}`),
    );
  }
}

const inSeconds = (milliseconds: number): number => Math.ceil(milliseconds) / 1000;
