import { StandardSchemaValidationPipe, type ArgumentMetadata } from '@nestjs/common';
import { excessIn } from '@roomlog/contracts';
import { fieldErrorsOf } from '@roomlog/streaming';
import type { z } from 'zod';
import { invalid } from './problem.js';

export class ValidationPipe extends StandardSchemaValidationPipe {
  constructor() {
    super({ exceptionFactory: (issues) => invalid(...fieldErrorsOf(issues as readonly z.core.$ZodIssue[])) });
  }

  override transform<Value>(value: Value, metadata: ArgumentMetadata): Promise<Value> {
    const excess = metadata.type === 'body' && excessIn(value);
    if (excess) throw invalid({ field: '', message: `A body ${excess}.` });
    return super.transform(value, metadata);
  }

  /** Every schema is strict, so it refuses these keys like any other that it does not know. */
  protected override stripProtoKeys(): void {}
}
