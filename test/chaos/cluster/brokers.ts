import { join } from 'node:path';
import { startBroker } from '../../kafka/broker.js';
import { Member } from './member.js';
import type { Network } from './network.js';

/** Kafka's default `broker.session.timeout.ms`, which is left as it is. */
export const BROKER_SESSION_MS = 9_000;

const PROPERTIES = {
  'process.roles': 'broker,controller',
  // Kafka's defaults, which a lone test broker does without.
  'offsets.topic.replication.factor': 3,
  'group.initial.rebalance.delay.ms': 3_000,
  // Not 1,000. A follower that asks a new leader too early waits this long, and every append waits for it.
  'replica.fetch.backoff.ms': 200,
  // Not 300, so that a broker leads its share again before the next fault. One that leads nothing is not missed.
  'leader.imbalance.check.interval.seconds': 1,
};

/** Three JVMs share the machine and live for a minute or two, so they do without the optimising compiler. */
const LIGHT_JVM = '-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms256m';

/** Each is a controller too, so any one can be lost. @param ports two for each broker */
export async function layOutBrokers(
  folder: string,
  network: Network,
  ports: readonly number[],
): Promise<{ brokers: Member[]; addresses: string[] }> {
  process.env.JAVA_TOOL_OPTIONS = LIGHT_JVM;
  const exposed = await Promise.all(ports.map((port) => network.expose(port)));
  const count = ports.length / 2;
  const [addresses, controllers] = [exposed.slice(0, count), exposed.slice(count)];

  const brokers = controllers.map((controller, index) => {
    const [port = 0, controllerPort = 0] = [ports[index], ports[count + index]];
    const name = `broker-${index + 1}`;
    const properties = {
      ...PROPERTIES,
      'controller.quorum.voters': controllers.map((address, voter) => `${voter + 1}@${address}`).join(),
      listeners: `PLAINTEXT://127.0.0.1:${port},CONTROLLER://127.0.0.1:${controllerPort}`,
      'advertised.listeners': `PLAINTEXT://${addresses[index]},CONTROLLER://${controller}`,
    };
    const joins = { controller, nodeId: index + 1 };
    return new Member(name, [port, controllerPort], () =>
      startBroker({ port, folder: join(folder, name), quickCleaner: false, joins, properties }),
    );
  });
  return { brokers, addresses };
}
