// An owner in a process of its own, which a test can pause. It prints each partition that it takes or gives up.
import { openKafkaLog } from '../kafka-log.js';

const [prefix = '', ...brokers] = process.argv.slice(2);
process.stdin.on('end', () => process.exit()).resume();

const log = await openKafkaLog({ brokers, prefix, fsync: false, create: true });
await log.own(async (partition, signal) => {
  console.log(`took ${partition}`);
  await new Promise((resolve) => signal.addEventListener('abort', resolve));
  console.log(`gave up ${partition}`);
});
