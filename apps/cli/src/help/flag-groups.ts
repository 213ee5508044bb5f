import type { Command } from 'commander';

interface Group {
  readonly heading: string;
  /** The names of its flags. */
  readonly names: RegExp;
  /** An aggregator takes these too, so that all services can share their settings, but has no use for them. */
  readonly forSites?: true;
}

const GROUPS: Group[] = [
  { heading: 'Behind a proxy:', names: /^(trust-proxy|site-urls|cookie-domain)$/, forSites: true },
  { heading: 'The first start:', names: /^(sample|admin-password)$/, forSites: true },
  { heading: 'Company sign-in:', names: /^oidc-/, forSites: true },
  { heading: 'Mail and webhooks:', names: /^(smtp-url|mail-from|public-url|webhook-|takeover-)/, forSites: true },
  { heading: "The rooms' mailbox:", names: /^(room-address|imap-|mail-authserv-id)/, forSites: true },
  { heading: 'Monitoring:', names: /^(metrics-|log-)/ },
  { heading: 'Daily backups:', names: /^(backups|backup-folder)$/ },
  { heading: 'Kafka:', names: /^(brokers$|prefix$|kafka-|no-fsync$)/ },
];

const SIGNING_IN: Group = { heading: 'The site, and who signs in:', names: /^(url|token|username|password)$/ };

/** Help shows each group under its own heading. */
export function groupFlags(command: Command): void {
  const has = (name: string): boolean => command.options.some((option) => option.name() === name);
  const isService = has('admin-password');
  const groups = [...GROUPS.filter(({ forSites }) => isService || !forSites), ...(has('url') ? [SIGNING_IN] : [])];
  for (const option of command.options) {
    const group = groups.find(({ names }) => names.test(option.name()));
    if (group?.forSites && command.name() === 'aggregator') option.hideHelp();
    else if (group) option.helpGroup(group.heading);
  }
}
