import type { Routes } from '@roomlog/contracts';
import { exchange } from './exchange.js';
import { Unreachable } from './problem.js';

export type Route = keyof Routes;
export type AnswerOf<R extends Route> = Routes[R]['answer'];

type Parameters<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & Parameters<Rest>
  : unknown;

/** A route's path parameters, its query or body, and for a booking the version that was read. */
export type InputOf<R extends Route> = Parameters<R> & Omit<Routes[R], 'answer'> & { ifMatch?: number };

interface Input {
  query?: Record<string, string | number | undefined>;
  body?: unknown;
  ifMatch?: number;
}

/** The keys of writes whose outcome is not known yet. A double click or a retry is the same write, and reuses one. */
const unsettled = new Map<string, string>();

const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

export async function api<R extends Route>(route: R, input: InputOf<R>, signal?: AbortSignal): Promise<AnswerOf<R>> {
  const { query = {}, body, ifMatch, ...parameters } = input as Input & Record<string, string>;
  const [method, template = ''] = route.split(' ');
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  const search = given.length > 0 ? `?${new URLSearchParams(given)}` : '';
  const path =
    template.replaceAll(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(parameters[name] ?? '')) + search;
  if (method === 'GET') return (await exchange(path, { signal })) as AnswerOf<R>;

  const content = body instanceof Blob || body === undefined ? body : JSON.stringify(body);
  const write = [method, path, ifMatch, content instanceof Blob ? content.size : content].join(' ');
  const key = unsettled.get(write) ?? newKey();
  unsettled.set(write, key);
  const headers = new Headers({ 'Idempotency-Key': key });
  if (typeof content === 'string') headers.set('Content-Type', 'application/json');
  if (ifMatch !== undefined) headers.set('If-Match', `"${ifMatch}"`);
  try {
    const answer = await exchange(path, { method, headers, body: content });
    unsettled.delete(write);
    return answer as AnswerOf<R>;
  } catch (error) {
    if (!(error instanceof Unreachable)) unsettled.delete(write);
    throw error;
  }
}
