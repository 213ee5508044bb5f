import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import type { WebhookSettings } from '../site-settings.js';
import { mayReach } from './public-address.js';

export class AddressNotAllowed extends Error {}

/** URL has by then turned every spelling of an IP address into the usual one. */
export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, '');

/** Keeps webhooks out of the network that the site stands in. */
export class AddressGuard {
  constructor(private readonly settings: WebhookSettings = {}) {}

  /** Those of a host's addresses that may be reached. Rejects if it has only others. */
  async addressesOf(host: string): Promise<[LookupAddress, ...LookupAddress[]]> {
    const { allow, resolve = (name) => lookup(name, { all: true }) } = this.settings;
    const family = isIP(host);
    const found = family ? [{ address: host, family }] : await resolve(host);
    if (found.length === 0) throw new Error(`${host} has no address`);
    const [first, ...others] = found.filter(({ address }) => mayReach(address, allow));
    if (!first) throw new AddressNotAllowed();
    return [first, ...others];
  }

  /** A socket connects to what this gives it, so a name cannot change its address between the check and the use. */
  readonly lookup: LookupFunction = (host, { all }, done) => {
    this.addressesOf(host).then(
      (addresses) => (all ? done(null, addresses) : done(null, addresses[0].address, addresses[0].family)),
      (error: Error) => done(error, []),
    );
  };

  /** Sockets look up only names. */
  async checkLiteral(host: string): Promise<void> {
    if (isIP(host)) await this.addressesOf(host);
  }
}
