import { StandardSchemaValidationPipe } from '@nestjs/common';
import { invalid } from './problem.js';

const LISTED_ERRORS = 20;

export class ValidationPipe extends StandardSchemaValidationPipe {
  constructor() {
    super({
      exceptionFactory: (issues) =>
        invalid(
          ...issues
            .slice(0, LISTED_ERRORS)
            .map(({ path = [], message }) => ({ field: path.map(String).join('.'), message })),
        ),
    });
  }

  /** Every schema is strict, so it refuses these keys like any other that it does not know. */
  protected override stripProtoKeys(): void {}
}
