import type { LookupAddress } from 'node:dns';
import type { LogClient } from '@roomlog/log';
import type { CompanySettings } from './company-sign-in/company-settings.js';
import type { AdmissionLimits } from './overload/lanes.js';

export interface MailSettings {
  readonly smtpUrl: string;
  readonly from: string;
  /** Where recipients reach a site: the origin of the links in a mail. */
  readonly publicUrl: string;
}

export interface MailboxSettings {
  readonly imapUrl: string;
  /** In place of one in the URL. */
  readonly password?: string;
  /** The name that the receiving server gives itself in Authentication-Results. */
  readonly authservId: string;
}

export interface WebhookSettings {
  /** Ranges of private addresses that webhooks may reach, in CIDR notation. */
  readonly allow?: readonly string[];
  /** In place of the system's resolver. */
  readonly resolve?: (hostname: string) => Promise<LookupAddress[]>;
}

export interface Answered {
  readonly method: string;
  /** Its pattern, which holds no id and no secret. */
  readonly route: string;
  readonly status: number;
  readonly seconds: number;
}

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
  /** Where people reach a site: the origin of the links that it hands out. */
  abstract readonly publicUrl?: string;
  /** In place of those, the ports of all sites on this host, under whatever name a browser knows it. */
  abstract readonly sitePorts?: readonly number[];
  /** Lets a browser's session reach sites on other hosts of this domain. */
  abstract readonly cookieDomain?: string;
  /** The server that this site sends mail through. Without one, its mail is left to a site that has. */
  abstract readonly mail?: MailSettings;
  abstract readonly company?: CompanySettings;
  /** Each room's mail address, with {room} for its id. */
  abstract readonly roomAddress?: string;
  /** Where mail to those addresses arrives, if this site is to read it. */
  abstract readonly mailbox?: MailboxSettings;
  abstract readonly webhooks?: WebhookSettings;
  /** Told of each request but for streams, once its answer has left. */
  abstract readonly meter?: (answered: Answered) => void;
  /** How many streams one user may have open here. */
  abstract readonly streamsOfAUser?: number;
  /** Milliseconds for which another site may neglect its notifications before this one steps in. */
  abstract readonly takeover?: number;
  /** In place of the usual limits on requests under way. */
  abstract readonly admission?: AdmissionLimits;
  /** Milliseconds between the attempts at a delivery. The last goes on until that has waited for all of them together. */
  abstract readonly backOff?: readonly number[];
  /** Milliseconds that a caller waits for a decision, or for a position. */
  abstract readonly patience?: number;
  /** Milliseconds for which the log may be silent before the site counts as cut off. */
  abstract readonly silence?: number;
}

export const DEFAULT_PATIENCE = 10_000;
export const DEFAULT_SILENCE = 5000;
export const DEFAULT_TAKEOVER = 30_000;
