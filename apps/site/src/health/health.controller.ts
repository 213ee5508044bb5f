import { Controller, Get } from '@nestjs/common';
import { Access } from '../access/access.js';
import { Gives } from '../http/openapi.js';
import { Readiness } from './readiness.js';

@Controller()
export class HealthController {
  constructor(private readonly readiness: Readiness) {}

  @Get('health/ready')
  @Access('public')
  @Gives('Whether this site has caught up with the log, and follows all of it')
  ready(): { status: 'ready' } {
    this.readiness.requireHealthy();
    return { status: 'ready' };
  }
}
