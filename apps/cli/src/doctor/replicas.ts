import type { LogClient } from '@roomlog/log';
import { provenanceIn, REPLICA_SCHEMA, replicaFile, sitesIn, standingOf, type Standing } from '@roomlog/site';
import { Database, isCorruption, OlderSchemaError } from '@roomlog/sqlite';
import type { Findings } from './findings.js';

const REBUILT = 'The next start rebuilds it, and answers 503 meanwhile';

async function standingOfFile(file: string, log: LogClient): Promise<Standing | 'older'> {
  try {
    await using database = await Database.open(file, REPLICA_SCHEMA, { readOnly: true });
    return await standingOf(await provenanceIn(database), log);
  } catch (error) {
    if (error instanceof OlderSchemaError) return 'older';
    if (isCorruption(error)) return 'unreadable';
    throw error;
  }
}

/** Tells what a start would make of each replica in the data folder. */
export async function checkReplicas(findings: Findings, data: string, log: LogClient): Promise<void> {
  for (const site of await sitesIn(data)) {
    const file = replicaFile(data, site);
    const standing = await findings.attempt('replicas', () => standingOfFile(file, log));
    if (standing === 'held') findings.ok('replicas', `${file} mirrors this log.`);
    if (standing === 'older') findings.warn('replicas', `${file} is of an older release. ${REBUILT}: allow time.`);
    if (standing === 'unreadable') findings.warn('replicas', `${file} is corrupt. ${REBUILT}: check the disk.`);
    if (standing === 'of-another-log')
      findings.warn('replicas', `${file} mirrors another log. ${REBUILT}: check that this log is the right one.`);
    if (standing === 'ahead') {
      const advice = 'Put the whole log back or, if this older one is meant, run "roomlog rebuild"';
      findings.fail('replicas', `${file} holds decisions that the log has lost. ${advice}.`);
    }
  }
}
