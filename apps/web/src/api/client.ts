import type { Routes } from '@roomlog/contracts';
import { exchange, type Terms } from './exchange.js';
import { Unreachable } from './problem.js';

export type Route = keyof Routes;
export type AnswerOf<R extends Route> = Routes[R]['answer'];

type Parameters<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & Parameters<Rest>
  : unknown;

interface Options extends Terms {
  /** The version of a booking that was read. */
  ifMatch?: number;
  /** For a write that outlives the page. */
  key?: string;
}

/** A route's path parameters, and its query or body. */
export type InputOf<R extends Route> = Parameters<R> & Omit<Routes[R], 'answer'> & Options;

interface Input extends Options {
  query?: Record<string, string | number | undefined>;
  body?: unknown;
}

/** A double click sends the same write while the first is under way, and shares its key. */
const underWay = new Map<string, string>();
/** A write whose outcome is unknown is repeated by passing the very same input again. */
const sent = new WeakMap<object, string>();
const unanswered = new WeakSet<object>();

export const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

export async function api<R extends Route>(route: R, input: InputOf<R>, signal?: AbortSignal): Promise<AnswerOf<R>> {
  const { query = {}, body, ifMatch, key: own, site, doubted, ...parameters } = input as Input & Record<string, string>;
  const [method, template = ''] = route.split(' ');
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  const search = given.length > 0 ? `?${new URLSearchParams(given)}` : '';
  const path =
    template.replaceAll(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(parameters[name] ?? '')) + search;
  if (method === 'GET') return (await exchange(path, { signal }, { site })) as AnswerOf<R>;

  const content = body instanceof Blob || body === undefined ? body : JSON.stringify(body);
  const write = [method, path, ifMatch, content instanceof Blob ? content.size : content].join(' ');
  const key = own ?? sent.get(input) ?? underWay.get(write) ?? newKey();
  sent.set(input, key);
  underWay.set(write, key);
  const headers = new Headers({ 'Idempotency-Key': key });
  if (typeof content === 'string') headers.set('Content-Type', 'application/json');
  if (ifMatch !== undefined) headers.set('If-Match', `"${ifMatch}"`);
  try {
    const terms = { site, doubted: doubted || unanswered.has(input) };
    return (await exchange(path, { method, headers, body: content }, terms)) as AnswerOf<R>;
  } catch (error) {
    if (error instanceof Unreachable) unanswered.add(input);
    throw error;
  } finally {
    underWay.delete(write);
  }
}
