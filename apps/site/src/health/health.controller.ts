import { Controller, Get } from '@nestjs/common';
import { readyView, type ReadyView } from '@roomlog/contracts';
import { Access } from '../access/access.js';
import { Gives } from '../http/openapi.js';
import { Link } from '../link/link.js';
import { QueueFile } from '../queue/queue-file.js';
import { Readiness } from './readiness.js';

@Controller()
export class HealthController {
  constructor(
    private readonly readiness: Readiness,
    private readonly link: Link,
    private readonly queue: QueueFile,
  ) {}

  @Get('health/ready')
  @Access('public')
  @Gives('Whether this site serves, and has halted no part of the log. One that is cut off still does', readyView)
  ready(): ReadyView {
    this.readiness.requireHealthy();
    return { status: 'ready', cutOff: this.link.isCutOff, queued: this.queue.length };
  }
}
