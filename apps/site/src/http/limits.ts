import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { Problem } from './problem.js';

/** Enough for the programme of a large conference. */
export const MAX_BODY_BYTES = 1024 * 1024;

/** Fastify's own words for these name no limit and no way out. */
export const WORDS_FOR_FASTIFY: Partial<Record<string, string>> = {
  FST_ERR_CTP_BODY_TOO_LARGE: `A JSON body can be ${MAX_BODY_BYTES / 1024 / 1024} MiB at most.`,
  FST_ERR_CTP_INVALID_MEDIA_TYPE: 'Send JSON, with Content-Type: application/json.',
  FST_ERR_MAX_PARAM_LENGTH: 'An id can have 64 characters at most.',
};

function problemFor(code: string | undefined): Problem {
  if (code === 'HPE_HEADER_OVERFLOW') {
    const detail = `The URL and the headers can be ${maxHeaderSize / 1024} KiB together at most.`;
    return new Problem(431, 'request-header-fields-too-large', detail);
  }
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT')
    return new Problem(408, 'request-timeout', 'The request did not arrive whole in time.');
  return new Problem(400, 'invalid-request', 'This is not a well-formed HTTP request.');
}

/** Node gives up on some requests before any route sees them. They get a problem too. */
export function refuseUnreadable({ code }: { code?: string }, socket: Duplex): void {
  if (socket.writable) {
    const { status, headers, body } = problemFor(code);
    const text = JSON.stringify(body);
    const fields = { ...headers, 'content-length': Buffer.byteLength(text), connection: 'close' };
    const head = Object.entries(fields).map(([name, value]) => `${name}: ${value}\r\n`);
    socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${head.join('')}\r\n${text}`);
  }
  socket.destroy();
}
