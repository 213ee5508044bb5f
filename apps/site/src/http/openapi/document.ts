import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import type { OpenAPIObject, OperationObject, RequestBodyObject, ResponseObject, SchemaObject } from '@nestjs/swagger';
import { bookingNotice, importReport, inboxReceived, problem } from '@roomlog/contracts';
import type { z } from 'zod';
import { headers, HEADERS, headersFor } from './headers.js';
import { PROBLEMS, type Route } from './problems.js';

const PROBLEM = { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } };
const VERSIONED = /\/(Booking|Event)$/;

/** What the decorators say, with all that routes have in common. */
export function documentOf(app: INestApplication): OpenAPIObject {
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
    .build();
  const document = SwaggerModule.createDocument(app, outline, { operationIdFactory: (_, method) => method });
  for (const operations of Object.values(document.paths)) {
    for (const [method, operation] of Object.entries(operations as Record<string, OperationObject>))
      complete({ method, operation });
  }
  const responses = Object.entries(PROBLEMS).map(([status, [description]]): [string, ResponseObject] => [
    status,
    { description, headers: headersFor(status), content: PROBLEM },
  ]);
  const named = {
    Problem: problem,
    BookingNotice: bookingNotice,
    InboxReceived: inboxReceived,
    ImportReport: importReport,
  };
  const schemas = Object.entries(named).map(([name, schema]): [string, SchemaObject] => [name, schemaOf(schema)]);
  document.components = {
    ...document.components,
    schemas: { ...document.components?.schemas, ...Object.fromEntries(schemas) },
    responses: Object.fromEntries(responses),
    headers: HEADERS,
  };
  return document;
}

function complete(route: Route): void {
  const { responses, requestBody } = route.operation;
  for (const [status, response] of Object.entries(responses as Record<string, ResponseObject>)) {
    if (status in PROBLEMS && !response.content) responses[status] = { $ref: `#/components/responses/${status}` };
    if (status in PROBLEMS) response.content = { ...response.content, ...PROBLEM };
    const { schema = {} } = response.content?.['application/json'] ?? {};
    const etag = '$ref' in schema && VERSIONED.test(schema.$ref) ? headers('ETag') : {};
    response.headers = { ...headersFor(status), ...etag, ...response.headers };
  }
  for (const [status, [, applies]] of Object.entries(PROBLEMS)) {
    if (applies(route)) responses[status] ??= { $ref: `#/components/responses/${status}` };
  }
  const body = requestBody as RequestBodyObject | undefined;
  if (body && 'default' in (body.content['application/json']?.schema ?? {})) body.required = false;
}

/** Whatever is named within it is a component already, as some route gives it. */
function schemaOf(schema: z.ZodType): SchemaObject {
  const { definitions: _, ...own } = schema['~standard'].jsonSchema.output({ target: 'openapi-3.0' });
  return JSON.parse(JSON.stringify(own).replaceAll('"#/definitions/', '"#/components/schemas/')) as SchemaObject;
}
