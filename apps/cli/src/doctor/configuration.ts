import type { Command } from 'commander';
import { kafkaSettingsOf } from '../log-flags.js';
import { companySettingsOf } from '../services/company-flags.js';
import { deliverySettingsOf } from '../services/delivery-flags.js';
import { mailboxSettingsOf } from '../services/mailbox-flags.js';
import type { ServiceFlags } from '../services/run-services.js';
import { requireFitPassword, requireKafka } from '../services/service-commands.js';
import { requireOneCookie } from '../services/site-urls.js';
import type { Findings } from './findings.js';

export type Service = 'start' | 'site' | 'aggregator';

export interface DoctorFlags extends ServiceFlags {
  readonly name?: string;
}

export async function checkConfiguration(findings: Findings, service: Service, flags: DoctorFlags): Promise<void> {
  const ofAStart = [
    () => service === 'start' || requireKafka(flags),
    () => requireOneCookie(flags.siteUrls, flags.cookieDomain),
    () => requireFitPassword(flags.adminPassword),
    () => deliverySettingsOf(flags),
    () => companySettingsOf(flags),
    () => mailboxSettingsOf(flags),
  ];
  const { FAILED: before } = findings.counts;
  for (const check of ofAStart) await findings.attempt<unknown>('configuration', check);
  if (service === 'site' && !flags.name) findings.fail('configuration', 'a site needs its --name');
  if (findings.counts.FAILED === before) findings.ok('configuration', `the settings suit "roomlog ${service}".`);

  const isBehindTls = [flags.publicUrl, ...(flags.siteUrls ?? [])].some((url) => url?.startsWith('https:'));
  if (service !== 'aggregator' && isBehindTls && !flags.trustProxy)
    findings.warn('configuration', 'all callers behind the proxy count as one. Give its address as --trust-proxy.');
  const kafka = await kafkaSettingsOf(flags, { create: false }).catch(() => undefined);
  if (kafka?.sasl?.mechanism === 'plain' && !kafka.tls)
    findings.warn('configuration', "Kafka's password travels in the clear. Add --kafka-tls.");
}

const variablesOf = ({ options, commands }: Command): (string | undefined)[] => [
  ...options.map(({ envVar }) => envVar),
  ...commands.flatMap(variablesOf),
];

/** A start passes over a misspelt variable in silence. */
export function checkVariables(findings: Findings, program: Command, environment: NodeJS.ProcessEnv): void {
  const known = new Set(variablesOf(program));
  for (const name of Object.keys(environment).toSorted()) {
    if (name.startsWith('ROOMLOG_') && !known.has(name))
      findings.warn('configuration', `no command reads ${name}. Check its spelling against --help, or unset it.`);
  }
}
