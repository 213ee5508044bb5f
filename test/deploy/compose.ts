import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BRIEF_AND_QUIET } from '../kafka/broker.js';
import { classPath } from '../kafka/jars.js';
import { scratchFolder } from '../system/scratch-folder.js';
import { IMAGE } from './dockerfile.js';
import { Host } from './host.js';
import { DEPLOY, run, type Variables } from './tools.js';

/** In place of 443, which needs root. */
export const HTTPS_PORT = 8443;

export interface Service {
  readonly image: string;
  readonly command?: string[];
  readonly environment: Variables;
  readonly healthcheck?: { test: string[] };
  readonly depends_on?: object;
  readonly ports?: object[];
  readonly networks: object;
  readonly volumes: { type: string; source: string; target: string }[];
}

/** The services as Compose itself reads them, beside a `.env` with these lines. */
export async function composeConfig(settings: Variables): Promise<Record<string, Service>> {
  const folder = scratchFolder();
  for (const file of ['compose.yaml', 'Caddyfile']) cpSync(join(DEPLOY, file), join(folder, file));
  writeFileSync(
    join(folder, '.env'),
    Object.entries(settings)
      .map(([name, value]) => `${name}=${value}\n`)
      .join(''),
  );
  const { stdout } = await run(['docker-compose', 'config', '--format=json'], { HOME: folder }, folder);
  return (JSON.parse(stdout) as { services: Record<string, Service> }).services;
}

/** Starts each service as a process once those that it depends on are healthy, and waits until all are. */
export async function up(services: Record<string, Service>): Promise<ReadonlyMap<string, Host>> {
  const hosts = new Map<string, Host>();
  const healthy = new Map<string, Promise<void>>();
  for (const [name, { image, environment }] of Object.entries(services))
    hosts.set(name, new Host({ ...(image === 'roomlog' && IMAGE.variables), ...environment }, hosts));

  const start = async (name: string): Promise<void> => {
    const [service, host] = [services[name] as Service, hosts.get(name) as Host];
    await Promise.all(Object.keys(service.depends_on ?? {}).map(whenHealthy));
    if (service.image.startsWith('apache/kafka:')) await startBroker(host, service);
    else if (service.image.startsWith('caddy:')) await startProxy(host, service, hosts);
    else await startRoomlog(host, service);
  };
  const whenHealthy = (name: string): Promise<void> => {
    if (!healthy.has(name)) healthy.set(name, start(name));
    return healthy.get(name) as Promise<void>;
  };
  await Promise.all([...hosts.keys()].map(whenHealthy));
  return hosts;
}

/** As Apache's image does: its wrapper turns the variables into properties, and formats the volume. */
async function startBroker(host: Host, { healthcheck }: Service): Promise<void> {
  const java = ['java', '-cp', await classPath(), '-Xmx1g', '-XX:+UseSerialGC', ...BRIEF_AND_QUIET];
  const folders = ['default', 'mounted', 'final'].flatMap((kind) => {
    mkdirSync(host.localise(`/etc/${kind}`), { recursive: true });
    return [`--${kind}-configs-dir`, `/etc/${kind}`];
  });
  for (const file of ['server.properties', 'log4j2.yaml', 'tools-log4j2.yaml'])
    writeFileSync(host.localise(`/etc/default/${file}`), '');
  await host.run([...java, 'kafka.docker.KafkaDockerWrapper', 'setup', ...folders]);
  host.start([...java, 'kafka.Kafka', '/etc/final/server.properties']);
  const check = healthcheck?.test.slice(1) ?? [];
  await host.until(() => host.run(check));
}

async function startRoomlog(host: Host, { command = [] }: Service): Promise<void> {
  host.start([...IMAGE.entrypoint, ...command], IMAGE.volume);
  // The health check starts Node, which is too dear to repeat.
  await host.serves(IMAGE.variables.ROOMLOG_METRICS_PORT, '/health/ready');
  await host.run(IMAGE.healthCheck);
}

async function startProxy(
  host: Host,
  { command = [], volumes }: Service,
  hosts: ReadonlyMap<string, Host>,
): Promise<void> {
  const { source = '', target = '' } = volumes.find(({ type }) => type === 'bind') ?? {};
  await host.run(['caddy', 'validate', '--config', source]);
  const config = readFileSync(source, 'utf8')
    .replace('{\n', `{\ndefault_bind ${host.address}\nhttp_port 8080\nhttps_port ${HTTPS_PORT}\n`)
    .replaceAll(/(?<=import site )\S+/g, (name) => hosts.get(name)?.address ?? name);
  mkdirSync(join(host.localise(target), '..'), { recursive: true });
  writeFileSync(host.localise(target), config);
  host.start(command);
}
