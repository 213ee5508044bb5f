import type { LogClient } from '@roomlog/log';

/** A class, so that Nest can inject it. */
export abstract class SiteSettings {
  abstract readonly log: LogClient;
  /** Recorded with every command from this site. */
  abstract readonly name: string;
  abstract readonly dataFolder: string;
  abstract readonly host: string;
  abstract readonly port: number;
  /** For `admin`, on an empty log. Without it the password is random. */
  abstract readonly adminPassword?: string;
  /** Gets that random password, if this site's was accepted. It is stored nowhere, so it must be shown at once. */
  abstract readonly showPassword?: (password: string) => void;
  /** Load the sample chain, if there is no hotel yet. */
  abstract readonly sample?: boolean;
  /** Addresses of the proxies whose X-Forwarded-For is believed. */
  abstract readonly trustProxy?: string;
  /** The built web app. Without it the site serves only the API. */
  abstract readonly webFolder?: string;
  /** The public origins of all sites, between which a browser may move. */
  abstract readonly siteUrls?: readonly string[];
  /** In place of those, the ports of all sites on this host, under whatever name a browser knows it. */
  abstract readonly sitePorts?: readonly number[];
  /** Lets a browser's session reach sites on other hosts of this domain. */
  abstract readonly cookieDomain?: string;
  /** Milliseconds that a caller waits for a decision, or for a position. */
  abstract readonly patience?: number;
}

export const DEFAULT_PATIENCE = 10_000;
