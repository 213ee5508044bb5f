import { startRelay, type RelaySettings } from '@roomlog/relay';
import { onTestFinished } from 'vitest';
import { EventStream, type StreamOptions, type Wanted } from './event-stream.js';

type Account = { username: string; password: string; token: string };

/** A relay in this process, until the test ends. Its streams are its own user's, unless a token is given. */
export async function relayOf(upstream: string[], account: Account, more: Partial<RelaySettings> = {}) {
  const { username, password } = account;
  const timing = { gather: 20, ...more.timing };
  const credentials = { username, password };
  const relay = await startRelay({ upstream, credentials, host: '127.0.0.1', port: 0, ...more, timing });
  onTestFinished(() => relay.close());
  await relay.open();
  return {
    ...relay,
    stream: (query: Wanted = {}, options: Partial<StreamOptions> = {}) =>
      EventStream.at(relay.url, query, { token: account.token, ...options }),
  };
}
