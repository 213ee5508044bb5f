import { STATUS_CODES } from 'node:http';
import { applyDecorators, HttpCode, type INestApplication } from '@nestjs/common';
import { ApiHeader, ApiOperation, ApiResponse, SwaggerModule } from '@nestjs/swagger';
import { bookingView, queuedView, undecidedView } from '@roomlog/contracts';
import { z } from 'zod';
import { documentOf } from './openapi/document.js';
import { headers } from './openapi/headers.js';
import type { ProblemStatus } from './openapi/problems.js';
import { API_PREFIX } from './problem.js';

export const DOCS_PATH = 'api/docs';

const pending = z.union([undecidedView, queuedView]).meta({ id: 'Pending' });

/** Describes a route, and sets the status of its usual answer. */
export function Gives(summary: string, standardSchema?: z.ZodType, status = 200): MethodDecorator {
  const answer = standardSchema ? [ApiResponse({ status, description: STATUS_CODES[status], standardSchema })] : [];
  return applyDecorators(HttpCode(status), ApiOperation({ summary }), ...answer);
}

/** The same, for a route that submits a command. */
export function Writes(summary: string, schema: z.ZodType, status = 200): MethodDecorator {
  const description = 'A retry with it gets the first answer.';
  const key = ApiHeader({ name: 'Idempotency-Key', required: false, description, schema: { maxLength: 255 } });
  return applyDecorators(Gives(summary, schema, status), key, MayPend());
}

/** The same, for a route that changes a booking or an event. */
export function Revises(summary: string, schema: z.ZodType = bookingView): MethodDecorator {
  const description = 'The ETag, or version, that was read. 412 if it is stale.';
  return applyDecorators(Writes(summary, schema), ApiHeader({ name: 'If-Match', required: false, description }));
}

export function MayPend(): MethodDecorator {
  const description = 'Not decided yet, or queued at a site that is cut off: follow `statusUrl`.';
  return ApiResponse({ status: 202, description, standardSchema: pending, headers: headers('Location') });
}

/** For an answer that is not JSON. */
export function Sends(status: number, ...types: string[]): MethodDecorator {
  const content = types.map((type) => [type, type.startsWith('image/') ? { schema: BYTES } : {}] as const);
  return ApiResponse({ status, description: STATUS_CODES[status], content: Object.fromEntries(content) });
}

export const BYTES = { type: 'string', format: 'binary' };

/** For problems that do not follow from what a route takes. */
export function Refuses(...statuses: ProblemStatus[]): MethodDecorator {
  return applyDecorators(...statuses.map((status) => ApiResponse({ status })));
}

export function serveOpenApi(app: INestApplication): void {
  SwaggerModule.setup(DOCS_PATH, app, () => documentOf(app), {
    customSiteTitle: 'Roomlog API',
    raw: ['json'],
    jsonDocumentUrl: `${API_PREFIX}/openapi.json`,
    swaggerOptions: { validatorUrl: null },
  });
}
