import type { LogClient } from '@roomlog/log';
import type { Findings } from './findings.js';

/** A request has a minute to reach the log. */
const FATAL_MS = 60_000;
const WORTH_MENDING_MS = 5_000;
const READ_LIMIT_MS = 10_000;

const seconds = (milliseconds: number): string => `${(Math.abs(milliseconds) / 1000).toFixed(1)} s`;

function judge(findings: Findings, offBy: number, text: string): void {
  const advice = `${text}. Keep every machine's time by NTP.`;
  if (offBy >= FATAL_MS) findings.fail('clocks', advice);
  else if (offBy >= WORTH_MENDING_MS) findings.warn('clocks', advice);
  else findings.ok('clocks', `${text}.`);
}

/** @param lead of this machine's clock over the cluster's, if that is known */
export function checkClusterClock(findings: Findings, lead: number | undefined): void {
  if (lead === undefined) {
    const advice = 'Allow this user Describe on the cluster, or compare the clocks yourself';
    return findings.warn('clocks', `Kafka does not tell its time. ${advice}.`);
  }
  const side = lead < 0 ? 'behind' : 'ahead of';
  judge(findings, Math.abs(lead), `this machine is ${seconds(lead)} ${side} Kafka's controller`);
}

/** Each partition's newest record bears the time of whoever stored it, which cannot be in the future. */
export async function checkLogClock(findings: Findings, log: LogClient): Promise<void> {
  const times = (await log.bounds('events')).map(async ({ first, end }, partition) => {
    if (end === first) return 0;
    for await (const { records } of log.read('events', partition, end - 1, AbortSignal.timeout(READ_LIMIT_MS)))
      return records.at(-1)?.time ?? 0;
    return 0;
  });
  const ahead = Math.max(...(await Promise.all(times))) - Date.now();
  const text = ahead > 0 ? `the newest record is ${seconds(ahead)} in the future` : 'no record is from the future';
  judge(findings, ahead, text);
}
