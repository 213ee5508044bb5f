import type { StatusView } from '@roomlog/contracts';
import { Caretaker } from './caretaker.js';
import type { Opening } from './site-run.js';
import type { SiteSettings } from './site-settings.js';

export { hashOfUsername } from './directory/secrets.js';
export type { CompanySettings, GroupRole } from './company-sign-in/company-settings.js';
export { FIRST_USERNAME } from './first-run/first-username.js';
export { DOCS_PATH } from './http/openapi.js';
export { lastInStep } from './link/last-in-step.js';
export { linkTokenFor, linkWith, RESET_LASTS } from './password-links/link-token.js';
export { isCauseSeen } from './replica/causes.js';
export { filesOf, replicaFile, sitesIn, type SiteFiles } from './replica/files.js';
export { foldInto, UnfoldableError, type FoldingOptions } from './replica/folding.js';
export { provenanceIn, standingOf, type Provenance, type Standing } from './replica/provenance.js';
export { buildNext, switchToNext } from './replica/rebuild.js';
export { copiesOf, tidyCopies } from './replica/set-aside.js';
export { REPLICA_SCHEMA } from './schema.js';
export type { Opening } from './site-run.js';
export type { Answered, MailboxSettings, MailSettings, SiteSettings, WebhookSettings } from './site-settings.js';

export interface Site {
  readonly url: string;
  /** Catches up with the log, sets an empty one up, and starts to take requests. Until then they are told 503. */
  open(): Promise<Opening>;
  /** Whether it takes requests, if only for the rooms whose partitions have not halted. */
  isServing(): boolean;
  /** Nothing while it starts, or has no replica. */
  status(): Promise<StatusView | undefined>;
  /** Answers the requests in flight, and commits the replica. */
  close(): Promise<void>;
}

/** Resolves once the site listens. */
export async function startSite(settings: SiteSettings): Promise<Site> {
  const caretaker = new Caretaker(settings);
  const port = await caretaker.start().catch(async (error: unknown) => {
    await caretaker.close();
    throw error;
  });
  const host = settings.host.includes(':') ? `[${settings.host}]` : settings.host;
  return {
    url: `http://${host}:${port}`,
    open: () => caretaker.open(),
    isServing: () => caretaker.isServing,
    status: () => caretaker.status(),
    close: () => caretaker.close(),
  };
}
