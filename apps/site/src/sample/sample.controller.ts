import { Controller, Post } from '@nestjs/common';
import { z } from 'zod';
import { Access, TheCall, type Call } from '../access/access.js';
import { Gives } from '../http/openapi.js';
import { Problem } from '../http/problem.js';
import { Sample } from './sample.js';

const loaded = z.object({ status: z.literal('loaded') });

@Controller('sample')
export class SampleController {
  constructor(private readonly sample: Sample) {}

  @Post()
  @Access('administer')
  @Gives('Load an invented chain into a system that has no hotel in service', loaded, 201)
  async loadSample(@TheCall() { caller }: Call): Promise<z.infer<typeof loaded>> {
    caller.require('administer', undefined);
    if (await this.sample.load(caller.id)) return { status: 'loaded' };
    throw new Problem(409, 'not-empty', 'The sample loads only once, and only while no hotel is in service.');
  }
}
