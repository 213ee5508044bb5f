import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { classPath, missingTools } from './jars.js';

export interface BrokerOptions {
  /** A free one by default. */
  readonly port?: number;
  /** Kept after the stop. By default, a temporary one that is deleted. */
  readonly folder?: string;
  /** Added to the broker's properties, or in their place. */
  readonly properties?: Readonly<Record<string, string | number | boolean>>;
  /** Compacts and expires within a second, as tests need. On by default. */
  readonly quickCleaner?: boolean;
  /** Runs as fast as it can in the end, as a benchmark needs, in place of starting cheaply. */
  readonly tuned?: boolean;
  /** Joins the cluster of another broker, which stays its only controller. */
  readonly joins?: { readonly controller: string; readonly nodeId: number };
  /** SCRAM passwords, by user. */
  readonly users?: Readonly<Record<string, string>>;
}

export interface Broker extends AsyncDisposable {
  /** host:port */
  readonly address: string;
  readonly controller: string;
  readonly folder: string;
  readonly pid: number;
  /** Settles when the process has ended, for whatever reason. */
  readonly exited: Promise<void>;
  stop(): Promise<void>;
}

const CLUSTER_ID = Buffer.from('roomlog-loopback').toString('base64url');
const START_TIMEOUT_MS = 90_000;
const STOP_TIMEOUT_MS = 15_000;

/** These halve the CPU time of a broker that lives for minutes. It still says that it has started. */
export const BRIEF_AND_QUIET = [
  '-XX:TieredStopAtLevel=1',
  '-XX:+UnlockDiagnosticVMOptions',
  '-XX:-BytecodeVerificationRemote',
  '-Xms256m',
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
  '-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info',
];

const QUICK_CLEANER = {
  'log.cleaner.backoff.ms': 500,
  'log.retention.check.interval.ms': 500,
  'log.segment.delete.delay.ms': 500,
  'log.initial.task.delay.ms': 500,
};

// The shell becomes the broker. Its child kills the broker if our pipe closes unannounced, as it does however we die.
export const TIED_TO_PARENT = 'exec 3<&0; (read -r _ <&3 || kill -9 $$) >/dev/null 2>&1 & exec "$@"';

/** Starts a real, single Apache Kafka broker on loopback. */
export async function startBroker(options: BrokerOptions = {}): Promise<Broker> {
  const missing = missingTools();
  if (missing) throw new Error(`To run Kafka, install ${missing}`);
  const java = ['-cp', await classPath(), '-Xmx1g', '-XX:+UseSerialGC'];

  const folder = options.folder ?? (await mkdtemp(join(tmpdir(), 'roomlog-kafka-')));
  const address = `127.0.0.1:${options.port ?? (await freePort())}`;
  const controller = options.joins?.controller ?? `127.0.0.1:${await freePort()}`;
  const file = await writeProperties(folder, address, controller, options);
  if (!existsSync(join(folder, 'data', 'meta.properties'))) {
    const format = ['kafka.tools.StorageTool', 'format', '-t', CLUSTER_ID, '-c', file];
    for (const [name, password] of Object.entries(options.users ?? {})) {
      for (const bits of [256, 512])
        format.push('--add-scram', `SCRAM-SHA-${bits}=[name=${name},password=${password}]`);
    }
    await promisify(execFile)('java', [...java, ...BRIEF_AND_QUIET, ...format]);
  }

  if (!options.tuned) java.push(...BRIEF_AND_QUIET);
  const child = spawn('sh', ['-c', TIED_TO_PARENT, 'sh', 'java', ...java, 'kafka.Kafka', file], {
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  child.stdin.on('error', () => {});
  const exited = once(child, 'exit').then(async () => {
    if (!options.folder) await rm(folder, { recursive: true, force: true });
  });

  const stop = async (): Promise<void> => {
    if (child.stdin.writable) child.stdin.end('\n');
    // Data that is thrown away needs no orderly shutdown.
    child.kill(options.folder ? 'SIGTERM' : 'SIGKILL');
    const timer = setTimeout(() => child.kill('SIGKILL'), STOP_TIMEOUT_MS);
    await exited;
    clearTimeout(timer);
  };

  let output = '';
  const timer = setTimeout(() => child.kill('SIGKILL'), START_TIMEOUT_MS);
  await new Promise<void>((resolve, reject) => {
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      const recent = output + text;
      if (recent.includes('Kafka Server started')) resolve();
      output = recent.slice(-8_000);
    });
    exited.then(() => reject(new Error(`Kafka did not start on ${address}:\n${output}`)), reject);
  }).finally(() => clearTimeout(timer));
  child.stderr.removeAllListeners('data').resume();

  return { address, controller, folder, pid: child.pid as number, exited, stop, [Symbol.asyncDispose]: stop };
}

async function writeProperties(
  folder: string,
  address: string,
  controller: string,
  options: BrokerOptions,
): Promise<string> {
  const { listeners = `PLAINTEXT://${address}`, ...extra } = options.properties ?? {};
  const properties = {
    'process.roles': options.joins ? 'broker' : 'broker,controller',
    'node.id': options.joins?.nodeId ?? 1,
    'controller.quorum.voters': `1@${controller}`,
    listeners: options.joins ? listeners : `${listeners},CONTROLLER://${controller}`,
    'listener.security.protocol.map': 'CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_SSL:SASL_SSL',
    'controller.listener.names': 'CONTROLLER',
    'log.dirs': join(folder, 'data'),
    'offsets.topic.replication.factor': 1,
    'offsets.topic.num.partitions': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
    'transaction.state.log.num.partitions': 1,
    'group.initial.rebalance.delay.ms': 0,
    'auto.create.topics.enable': false,
    'log.cleaner.dedupe.buffer.size': 16 * 1024 * 1024,
    ...(options.quickCleaner === false ? {} : QUICK_CLEANER),
    ...extra,
  };
  const file = join(folder, 'server.properties');
  const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
  await mkdir(folder, { recursive: true });
  await writeFile(file, lines.join(''));
  return file;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
