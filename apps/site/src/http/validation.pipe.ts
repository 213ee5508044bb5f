import { StandardSchemaValidationPipe } from '@nestjs/common';
import { fieldErrorsOf } from '@roomlog/streaming';
import type { z } from 'zod';
import { invalid } from './problem.js';

export class ValidationPipe extends StandardSchemaValidationPipe {
  constructor() {
    super({ exceptionFactory: (issues) => invalid(...fieldErrorsOf(issues as readonly z.core.$ZodIssue[])) });
  }

  /** Every schema is strict, so it refuses these keys like any other that it does not know. */
  protected override stripProtoKeys(): void {}
}
