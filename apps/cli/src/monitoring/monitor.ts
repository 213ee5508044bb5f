import type { Aggregator } from '@roomlog/aggregator';
import type { Site } from '@roomlog/site';
import { fastify } from 'fastify';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { SiteMetrics } from './site-metrics.js';

/** Serves a process's metrics and probes. It has a port of its own, which no proxy shows to the public by accident. */
export class Monitor {
  readonly #registry = new Registry();
  #ofSites: SiteMetrics | undefined;
  readonly sites = new Map<string, Site>();
  aggregator: Pick<Aggregator, 'metrics'> | undefined;
  /** From when everything has started until it is told to stop. */
  isRunning = false;
  readonly #server = fastify({ forceCloseConnections: true });

  /** An aggregator's process has none. */
  get siteMetrics(): SiteMetrics {
    return (this.#ofSites ??= new SiteMetrics(this.#registry));
  }

  /** Gives its address. */
  listen(host: string, port: number): Promise<string> {
    // By default it would wake an idle process a hundred times a second.
    collectDefaultMetrics({ register: this.#registry, eventLoopMonitoringPrecision: 250 });
    return this.#server
      .get('/metrics', async (_, reply) => reply.type(this.#registry.contentType).send(await this.#metrics()))
      .get('/health/live', () => 'live\n')
      .get('/health/ready', (_, reply) =>
        this.#isReady ? reply.send('ready\n') : reply.status(503).send('not ready\n'),
      )
      .listen({ host, port });
  }

  close(): Promise<void> {
    return this.#server.close();
  }

  async #metrics(): Promise<string> {
    await Promise.all(
      Array.from(this.sites, async ([name, site]) =>
        this.siteMetrics.note(name, site.isServing(), await site.status().catch(() => undefined)),
      ),
    );
    const ofAggregator = this.isRunning ? await this.aggregator?.metrics() : undefined;
    return `${await this.#registry.metrics()}${ofAggregator ?? ''}`;
  }

  /** Damage in one partition halts it at every site, and must not take them all out of service. */
  get #isReady(): boolean {
    return this.isRunning && [...this.sites.values()].every((site) => site.isServing());
  }
}
