import 'reflect-metadata';
import { Logger, Module, StandardSchemaValidationPipe } from '@nestjs/common';
import { APP_GUARD, NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { Pool } from 'pg';
import { tuneGarbageCollector } from '../../apps/cli/src/garbage-collector.js';
import { BookingsController } from './bookings.controller.js';
import { Calendar } from './calendar.js';
import { Notifier } from './notifier.js';
import { ReadsController } from './reads.controller.js';
import { SessionGuard } from './session.guard.js';
import { StreamController } from './stream.controller.js';

// The PG* variables name the database.
const [port, poolSize] = process.argv.slice(2).map(Number);
if (!port || !poolSize) throw new Error('usage: main.js PORT POOL_SIZE');

@Module({
  controllers: [BookingsController, ReadsController, StreamController],
  providers: [
    { provide: Pool, useValue: new Pool({ max: poolSize, idleTimeoutMillis: 0 }) },
    { provide: APP_GUARD, useClass: SessionGuard },
    Calendar,
    Notifier,
  ],
})
class PeerModule {}

// As Roomlog has them.
tuneGarbageCollector();
Logger.overrideLogger(['error']);
const app = await NestFactory.create<NestFastifyApplication>(PeerModule, new FastifyAdapter({ skipMiddie: true }));
app.useGlobalPipes(new StandardSchemaValidationPipe());
await app.listen(port, '127.0.0.1');
