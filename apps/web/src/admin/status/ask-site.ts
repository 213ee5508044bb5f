import type { ProblemView, StatusView } from '@roomlog/contracts';
import { fetchFrom } from '../../api/exchange.js';

const PATIENCE = 5000;

/** With neither a status nor a problem, it did not answer. */
export interface SiteReport {
  readonly url: string;
  readonly status?: StatusView;
  readonly problem?: ProblemView;
}

/** Once, and without a position, which a site that is behind would wait to reach. */
export async function askSite(url: string): Promise<SiteReport> {
  try {
    const response = await fetchFrom(url, '/status', { signal: AbortSignal.timeout(PATIENCE) }, '');
    const body: unknown = await response.json();
    return response.ok ? { url, status: body as StatusView } : { url, problem: body as ProblemView };
  } catch {
    return { url };
  }
}
