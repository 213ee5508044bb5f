import { applyDecorators, HttpCode, type INestApplication } from '@nestjs/common';
import { ApiHeader, ApiOperation, ApiResponse, DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import { bookingView, problem, undecidedView } from '@roomlog/contracts';
import type { z } from 'zod';
import { API_PREFIX } from './problem.js';

export const DOCS_PATH = 'api/docs';

/** Describes a route, and sets the status of its usual answer. */
export function Gives(summary: string, standardSchema?: z.ZodType, status = 200): MethodDecorator {
  return applyDecorators(HttpCode(status), ApiOperation({ summary }), ApiResponse({ status, standardSchema }));
}

/** The same, for a route that submits a command. */
export function Writes(summary: string, schema: z.ZodType, status = 200): MethodDecorator {
  return applyDecorators(
    Gives(summary, schema, status),
    ApiHeader({ name: 'Idempotency-Key', required: false, description: 'A retry with it gets the first answer.' }),
    ApiResponse({ status: 202, description: 'Not decided yet: follow `statusUrl`.', standardSchema: undecidedView }),
  );
}

/** The same, for a route that changes a booking or an event. */
export function Revises(summary: string, schema: z.ZodType = bookingView): MethodDecorator {
  const description = 'The ETag, or version, that was read. 412 if it is stale.';
  return applyDecorators(Writes(summary, schema), ApiHeader({ name: 'If-Match', required: false, description }));
}

export function serveOpenApi(app: INestApplication): void {
  const problemSchema = problem['~standard'].jsonSchema.output({ target: 'openapi-3.0' });
  const outline = new DocumentBuilder()
    .setTitle('Roomlog')
    .setDescription('Sign in with `POST /sessions`, then give the token to **Authorize**.')
    .setVersion('1')
    .addBearerAuth()
    .addGlobalParameters({
      in: 'header',
      name: 'Roomlog-Position',
      description: 'From an earlier answer, of any site. This request then sees all that that one did.',
      schema: { type: 'string' },
    })
    .addGlobalResponse({
      status: 'default',
      description: 'A problem, with a stable `code`.',
      content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
    })
    .build();
  outline.components = { ...outline.components, schemas: { Problem: problemSchema } };
  const operationIdFactory = (_: string, method: string): string => method;
  SwaggerModule.setup(DOCS_PATH, app, () => SwaggerModule.createDocument(app, outline, { operationIdFactory }), {
    customSiteTitle: 'Roomlog API',
    raw: ['json'],
    jsonDocumentUrl: `${API_PREFIX}/openapi.json`,
    swaggerOptions: { validatorUrl: null },
  });
}
