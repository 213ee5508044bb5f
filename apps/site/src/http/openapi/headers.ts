import type { HeaderObject, HeadersObject } from '@nestjs/swagger';

const text = { type: 'string' };
const seconds = { type: 'integer', minimum: 0 };

export const HEADERS = {
  'Roomlog-Position': { description: 'How far the site had read. Any site takes it with a request.', schema: text },
  'Roomlog-Age': { description: 'Only from a site that is cut off: seconds since it was in step.', schema: seconds },
  ETag: { description: 'The version, for `If-Match`.', schema: text, required: true },
  Location: { description: 'The same as `statusUrl`.', schema: text, required: true },
  'Retry-After': { description: 'Seconds to wait before asking again.', schema: seconds, required: true },
  'WWW-Authenticate': { schema: { type: 'string', enum: ['Bearer'] }, required: true },
} satisfies Record<string, HeaderObject>;

export type HeaderName = keyof typeof HEADERS;

const BY_STATUS: Partial<Record<string, HeaderName>> = {
  202: 'Retry-After',
  401: 'WWW-Authenticate',
  429: 'Retry-After',
  503: 'Retry-After',
};

export const headers = (...names: HeaderName[]): HeadersObject =>
  Object.fromEntries(names.map((name) => [name, { $ref: `#/components/headers/${name}` }]));

/** Those that every answer with this status has. */
export const headersFor = (status: string): HeadersObject =>
  headers('Roomlog-Position', 'Roomlog-Age', ...[BY_STATUS[status] ?? []].flat());
