import type { Credentials } from '@roomlog/contracts';
import type { Log } from '@roomlog/log';
import { UsageError } from '../flags.js';
import { check, type Listed } from './check.js';
import type { Generator } from './generator.js';
import { httpGenerator } from './http-generator.js';
import { kafkaGenerator } from './kafka-generator.js';
import { showProgress } from './progress.js';
import { count, type LoadReport, type Speed, speedOf } from './report.js';
import type { SiteClient } from './site-client.js';
import { Tally } from './tally.js';
import { Venue } from './venue.js';
import { randomStays } from './workload.js';

export interface Plan {
  readonly credentials: Credentials;
  readonly rooms: number;
  readonly callers: number;
  readonly seconds: number;
  readonly seed: number;
  /** Without it, the load goes over HTTP. */
  readonly log?: Log;
}

/** Makes rooms, books them, checks the result and retires them. An interruption only cuts the first two short. */
export async function runLoad(site: SiteClient, plan: Plan, interruption: AbortSignal): Promise<LoadReport> {
  const { log, callers, seed } = plan;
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
    const sender = { actor: user.id, runId: venue.id };
    const generator = log ? await kafkaGenerator(log, site, sender) : httpGenerator(site, token);

    const tally = new Tally();
    const speed = await measure(generator, venue, plan, tally, interruption);
    const ended = performance.now();
    console.error(`Checking ${count(speed.bookings)} bookings`);
    await generator.catchUp(venue.roomIds);
    return {
      via: log ? 'kafka' : 'http',
      hotelId: venue.id,
      rooms: venue.roomIds.length,
      callers,
      seed,
      ...speed,
      catchUpSeconds: secondsSince(ended),
      check: await check(tally.acknowledged, site.pages<Listed>('/bookings', { hotelId: venue.id })),
    };
  } finally {
    await venue.retire().then(
      () => console.error(`Retired the hotel ${venue.id} and its rooms`),
      (error: unknown) => console.error(`Retire the hotel ${venue.id} by hand: ${(error as Error).message}`),
    );
  }
}

async function measure(
  generator: Generator,
  { roomIds }: Venue,
  { callers, seconds, seed }: Plan,
  tally: Tally,
  interruption: AbortSignal,
): Promise<Speed> {
  using _progress = showProgress(tally, seconds);
  // Not AbortSignal.timeout, which Node 20 may collect as garbage once it is inside AbortSignal.any.
  const timeUp = new AbortController();
  setTimeout(() => timeUp.abort(), seconds * 1000).unref();
  const stop = AbortSignal.any([interruption, timeUp.signal]);

  const began = performance.now();
  await generator.run({ callers, nextStay: randomStays(roomIds, seed), tally, stop });
  return speedOf(tally, secondsSince(began));
}

function secondsSince(moment: number): number {
  return Math.ceil(performance.now() - moment) / 1000;
}
