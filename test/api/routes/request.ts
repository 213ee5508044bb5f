import type { User } from '../hotel-chain.js';
import type { Scene } from './scene.js';
import type { Attempt } from './table.js';

export function request(scene: Scene, route: string, attempt: Attempt, caller?: User): Promise<Response> {
  const { query, body, headers, token, ...ids } = attempt;
  const [method, template = ''] = route.split(' ');
  const path = template.replaceAll(/{(\w+)}/g, (_, name: keyof typeof ids) => ids[name]!);
  const url = `${scene.system.sites[0].url}${path === '/health/ready' ? '' : '/api/v1'}${path}`;
  return fetch(`${url}?${new URLSearchParams(query).toString()}`, {
    method,
    headers: {
      ...(caller && { authorization: `Bearer ${token ?? caller.token}` }),
      'content-type': Buffer.isBuffer(body) ? 'image/png' : 'application/json',
      ...headers,
    },
    body: Buffer.isBuffer(body) ? new Uint8Array(body) : JSON.stringify(body),
  });
}
