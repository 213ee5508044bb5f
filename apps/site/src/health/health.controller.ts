import { Controller, Get, Redirect } from '@nestjs/common';
import { ApiExcludeEndpoint } from '@nestjs/swagger';
import { Access } from '../access/access.js';
import { DOCS_PATH, Gives } from '../http/openapi.js';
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

  @Get()
  @Access('public')
  @ApiExcludeEndpoint()
  @Redirect(`/${DOCS_PATH}`)
  home(): void {}
}
