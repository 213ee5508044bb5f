import type { Routes } from '@roomlog/contracts';
import { exchange } from './exchange.js';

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

/** A double click sends the same write while the first is under way, and shares its key. */
const underWay = new Map<string, string>();
/** A write whose outcome is unknown is repeated by passing the very same input again. */
const sent = new WeakMap<object, string>();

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
  const key = sent.get(input) ?? underWay.get(write) ?? newKey();
  sent.set(input, key);
  underWay.set(write, key);
  const headers = new Headers({ 'Idempotency-Key': key });
  if (typeof content === 'string') headers.set('Content-Type', 'application/json');
  if (ifMatch !== undefined) headers.set('If-Match', `"${ifMatch}"`);
  try {
    return (await exchange(path, { method, headers, body: content })) as AnswerOf<R>;
  } finally {
    underWay.delete(write);
  }
}
