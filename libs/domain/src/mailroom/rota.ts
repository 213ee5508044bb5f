import type { Bookmark, MailroomEvent } from '@roomlog/contracts';

/** Which site does what in the mailroom. It is small, and every site keeps a copy. */
export interface Rota {
  /** The last post. Its site is the one that sorts. */
  post: { readonly site: string; readonly decision: number; readonly bookmark: Bookmark } | undefined;
  /** The sites that have a mail server, in the order in which they said so. */
  mailers: string[];
  /** The decision in which each site last spoke of its outbox. */
  readonly heardIn: Map<string, number>;
}

export function emptyRota(): Rota {
  return { post: undefined, mailers: [], heardIn: new Map() };
}

export function evolveRota(rota: Rota, event: MailroomEvent, decision: number): void {
  if (!('site' in event)) return;
  const { site } = event;
  if (event.type === 'NotificationsPosted') {
    rota.post = { site, decision, bookmark: event.bookmark };
    return;
  }
  rota.heardIn.set(site, decision);
  if (event.type === 'MailAnnounced') rota.mailers = [...without(rota, site), ...(event.sends ? [site] : [])];
  // Mail waits for the last site that can send it.
  else if (event.type === 'SiteReplaced' && rota.mailers.includes(site)) rota.mailers = without(rota, event.lost);
}

const without = ({ mailers }: Rota, site: string): string[] => mailers.filter((other) => other !== site);

/** The site that sends mail whose home is this. */
export function mailerFor({ mailers }: Rota, home: string | undefined): string | undefined {
  return home !== undefined && mailers.includes(home) ? home : mailers[0];
}
