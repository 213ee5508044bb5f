import { join } from 'node:path';
import { Logger, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { MicroserviceOptions } from '@nestjs/microservices';
import { decide as currentRules, type Decide } from '@roomlog/domain';
import { BatchTransport, partitioner, type Log } from '@roomlog/log';
import { Meter } from './meter.js';
import type { Workplace } from './owned-partition.js';
import { PartitionsController, WORKPLACE } from './partitions.controller.js';
import { Snapshots } from './snapshots.js';
import { trace } from './trace.js';

export interface AggregatorOptions {
  readonly log: Log;
  readonly dataFolder: string;
  readonly decide?: Decide;
}

export interface Aggregator {
  /** In Prometheus's text format. */
  metrics(): Promise<string>;
  /** Finishes the batches in flight. */
  close(): Promise<void>;
}

@Module({ controllers: [PartitionsController] })
class AggregatorModule {}

/** Resolves once the aggregator has folded its share of the partitions. */
export async function startAggregator(options: AggregatorOptions): Promise<Aggregator> {
  const { log, dataFolder, decide = currentRules } = options;
  const transport = new BatchTransport(log);
  const meter = new Meter(log.partitions, transport);
  const traces = Logger.isLevelEnabled('debug');
  const workplace: Workplace = {
    log,
    decide,
    layout: { partitions: log.partitions, partitionOf: partitioner(log.partitions) },
    snapshots: new Snapshots(log, join(dataFolder, 'snapshots')),
    onConfirmed(confirmed) {
      meter.note(confirmed);
      if (traces) trace(confirmed);
    },
  };
  const service = await NestFactory.createMicroservice<MicroserviceOptions>(
    { module: AggregatorModule, providers: [{ provide: WORKPLACE, useValue: workplace }] },
    { strategy: transport, abortOnError: false },
  );
  await service.listen();
  return { metrics: () => meter.registry.metrics(), close: () => service.close() };
}
