import { existsSync } from 'node:fs';
import { KafkaInspection, type KafkaSettings } from '@roomlog/log';
import { sitesIn } from '@roomlog/site';
import type { Command } from 'commander';
import { kafkaSettingsOf, logFile, openLog, restoringFile } from '../log-flags.js';
import { checkClusterClock, checkLogClock } from './clocks.js';
import { checkConfiguration, checkVariables, type DoctorFlags, type Service } from './configuration.js';
import { checkFolder } from './disk.js';
import { counted, Findings } from './findings.js';
import { checkBrokers, checkTopics } from './kafka.js';
import { checkReplicas } from './replicas.js';

const ROLES: Record<Service, KafkaSettings['roles']> = {
  start: ['aggregator', 'site'],
  site: ['site'],
  aggregator: ['aggregator'],
};

/** It only reads, and takes no lock, so the service may be running. @returns whether nothing failed */
export async function runDoctor(program: Command, service: Service, flags: DoctorFlags): Promise<boolean> {
  const findings = new Findings();
  checkVariables(findings, program, process.env);
  await examine(findings, service, flags);
  const { FAILED: failures, warning: warnings } = findings.counts;
  console.log(`\n${counted(failures, 'failure')}, ${counted(warnings, 'warning')}.`);
  return failures === 0;
}

async function examine(findings: Findings, service: Service, flags: DoctorFlags): Promise<void> {
  const { data, brokers, backups, backupFolder } = flags;
  await checkConfiguration(findings, service, flags);
  await findings.attempt('disk', () => checkFolder(findings, data, '--data'));
  if (!brokers && service !== 'start') return;
  if (!brokers && backups && backupFolder)
    await findings.attempt('disk', () => checkFolder(findings, backupFolder, '--backup-folder'));

  const isThere = await (brokers ? examineKafka(findings, service, flags) : findEmbeddedLog(findings, data));
  const log = isThere && (await findings.attempt('log', () => openLog(flags, { create: false, roles: [] })));
  if (!log) return;
  try {
    findings.ok('log', `${brokers ? 'it' : logFile(data)} opens, and has ${counted(log.partitions, 'partition')}.`);
    await findings.attempt('clocks', () => checkLogClock(findings, log));
    await checkReplicas(findings, data, log);
  } finally {
    await log.close();
  }
}

async function examineKafka(findings: Findings, service: Service, flags: DoctorFlags): Promise<boolean> {
  const purpose = { create: false, roles: ROLES[service] };
  const settings = await findings.attempt('configuration', () => kafkaSettingsOf(flags, purpose));
  using kafka = settings && (await findings.attempt('brokers', () => KafkaInspection.open(settings)));
  if (!kafka) return false;
  await checkBrokers(findings, kafka);
  checkClusterClock(findings, await kafka.clockLead());
  return await checkTopics(findings, kafka);
}

async function findEmbeddedLog(findings: Findings, data: string): Promise<boolean> {
  const file = logFile(data);
  if (existsSync(file) || existsSync(restoringFile(data))) return true;
  if ((await sitesIn(data)).length > 0)
    findings.fail(
      'log',
      `there are replicas, but no ${file}. Restore a backup, or name the --brokers that they mirror.`,
    );
  else findings.warn('log', `there is no ${file}. A first start creates it. If this is not the first, check --data.`);
  return false;
}
