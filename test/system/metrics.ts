import { expect } from 'vitest';
import type { Service } from './service.js';

export const WITH_METRICS = { ROOMLOG_METRICS_PORT: '0' };

/** Of its last run. */
export const monitorOf = ({ output }: Service) => [...output.matchAll(/^Metrics are at (.+)\/metrics$/gm)].at(-1)?.[1];

export async function metricsOf(service: Service): Promise<string> {
  return (await fetch(`${monitorOf(service)}/metrics`)).text();
}

export function sumOf(metrics: string, name: string, label = ''): number {
  const lines = metrics.split('\n').filter((line) => line.startsWith(`${name}{`) && line.includes(label));
  expect(lines, name).not.toEqual([]);
  return lines.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}
