import { STATUS_CODES, type ServerResponse } from 'node:http';
import type { ProblemView } from '@roomlog/contracts';
import type { FieldError } from '@roomlog/streaming';

/** An RFC 9457 problem, with the code that a site would give. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly errors?: FieldError[],
  ) {
    super(detail);
  }

  sendTo(response: ServerResponse): void {
    const { status, code, message: detail, errors } = this;
    const problem: ProblemView = { title: STATUS_CODES[status] ?? 'Error', status, code, detail, errors };
    response.writeHead(status, {
      'content-type': 'application/problem+json; charset=utf-8',
      'cache-control': 'no-store',
      ...(status === 401 && { 'www-authenticate': 'Bearer' }),
      ...(status === 503 && { 'retry-after': '1' }),
    });
    response.end(JSON.stringify(problem));
  }
}

export function invalid(...errors: FieldError[]): Refusal {
  const detail = errors.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join('; ');
  return new Refusal(400, 'invalid-request', detail, errors);
}

export const outOfTouch = (): Refusal =>
  new Refusal(503, 'not-ready', 'This relay cannot reach a site. Try again, or at another relay.');
