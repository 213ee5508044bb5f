import { Controller, Get, Req } from '@nestjs/common';
import { sitesView, type SitesView } from '@roomlog/contracts';
import type { FastifyRequest } from 'fastify';
import { Access } from '../access/access.js';
import { Gives } from '../http/openapi.js';
import { Link } from '../link/link.js';
import { SiteSettings } from '../site-settings.js';
import { Origins } from './origins.js';

@Controller('sites')
export class SitesController {
  constructor(
    private readonly settings: SiteSettings,
    private readonly origins: Origins,
    private readonly link: Link,
  ) {}

  @Get()
  @Access('public')
  @Gives("This site's name, and the addresses of all sites that a browser can move between", sitesView)
  listSites(@Req() request: FastifyRequest): SitesView {
    const cutOffSince = this.link.isCutOff ? new Date(this.link.inStepAt).toISOString() : undefined;
    const company = this.settings.company && { name: this.settings.company.name };
    return { name: this.settings.name, urls: [...this.origins.ofSites(request)], cutOffSince, company };
  }
}
