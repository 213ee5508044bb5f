import { Controller, Get } from '@nestjs/common';
import { readyView, statusView, type ReadyView, type StatusView } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Gives } from '../http/openapi.js';
import { Link } from '../link/link.js';
import { QueueFile } from '../queue/queue-file.js';
import { Readiness } from './readiness.js';
import { Status } from './status.js';

@Controller()
export class HealthController {
  constructor(
    private readonly readiness: Readiness,
    private readonly link: Link,
    private readonly queue: QueueFile,
    private readonly status: Status,
  ) {}

  @Get('health/ready')
  @Access('public')
  @Gives('Whether this site serves, and has halted no part of the log. One that is cut off still does', readyView)
  ready(): ReadyView {
    this.readiness.requireHealthy();
    return { status: 'ready', cutOff: this.link.isCutOff, queued: this.queue.length };
  }

  @Get('status')
  @Access('administer')
  @Gives('How far behind this site is, and what waits there. For admins of the whole chain', statusView)
  readStatus(@TheCall() { caller }: Call): Promise<StatusView> {
    caller.require('administer', undefined);
    return this.status.read();
  }
}
