import { execFile, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const CACHE = fileURLToPath(new URL('../../.cache/kafka', import.meta.url));

const POM = fileURLToPath(new URL('pom.xml', import.meta.url));
// Named after the pom, so a new version is never mixed with an old one.
const JARS = join(CACHE, `jars-${createHash('sha256').update(readFileSync(POM)).digest('hex').slice(0, 12)}`);

/** What must be installed before a broker can start, or undefined if nothing. */
export function missingTools(): string | undefined {
  const java = /version "(\d+)/.exec(spawnSync('java', ['-version'], { encoding: 'utf8' }).stderr ?? '');
  const missing = [
    ...(Number(java?.[1] ?? 0) >= 17 ? [] : ['Java 17 or later']),
    ...(existsSync(JARS) || spawnSync('mvn', ['-version']).status === 0 ? [] : ['Maven']),
  ];
  if (missing.length === 0) return undefined;
  return `${missing.join(' and ')} (apt install default-jre-headless maven, or brew install maven)`;
}

/** Kafka's class path. The first call fetches the jars. */
export async function classPath(): Promise<string> {
  if (!existsSync(JARS)) await fetchJars();
  return join(JARS, '*');
}

/** The folder gets its name only when it is whole, so an interrupted or concurrent fetch does no harm. */
async function fetchJars(): Promise<void> {
  console.error('Fetching Apache Kafka with Maven (43 MB, once)');
  await mkdir(CACHE, { recursive: true });
  const partial = await mkdtemp(join(CACHE, 'partial-'));
  try {
    const goal = ['dependency:copy-dependencies', `-DoutputDirectory=${partial}`];
    await promisify(execFile)('mvn', ['--batch-mode', '--quiet', '--file', POM, ...goal]);
    await rename(partial, JARS);
  } catch (error) {
    if (existsSync(JARS)) return;
    const { stdout = '' } = error as { stdout?: string };
    throw new Error(`Maven could not fetch Kafka\n${stdout}`, { cause: error });
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
