import { join } from 'node:path';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { MicroserviceOptions } from '@nestjs/microservices';
import { decide as currentRules, type Decide } from '@roomlog/domain';
import { BatchTransport, partitioner, type Log } from '@roomlog/log';
import type { Workplace } from './owned-partition.js';
import { PartitionsController, WORKPLACE } from './partitions.controller.js';
import { Snapshots } from './snapshots.js';

export interface AggregatorOptions {
  readonly log: Log;
  readonly dataFolder: string;
  readonly decide?: Decide;
}

@Module({ controllers: [PartitionsController] })
class AggregatorModule {}

/** Resolves once the aggregator has folded its share of the partitions. Closing it finishes the batches in flight. */
export async function startAggregator(options: AggregatorOptions): Promise<{ close(): Promise<void> }> {
  const { log, dataFolder, decide = currentRules } = options;
  const workplace: Workplace = {
    log,
    decide,
    layout: { partitions: log.partitions, partitionOf: partitioner(log.partitions) },
    snapshots: new Snapshots(log, join(dataFolder, 'snapshots')),
  };
  const service = await NestFactory.createMicroservice<MicroserviceOptions>(
    { module: AggregatorModule, providers: [{ provide: WORKPLACE, useValue: workplace }] },
    { strategy: new BatchTransport(log), abortOnError: false },
  );
  await service.listen();
  return service;
}
