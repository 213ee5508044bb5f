import { join } from 'node:path';
import { startBroker } from '../test/kafka/broker.js';
import { CACHE } from '../test/kafka/jars.js';

const folder = join(CACHE, 'development');

try {
  const broker = await startBroker({ port: 9092, folder, quickCleaner: false, tuned: true });
  console.log(`Kafka is listening on ${broker.address}, with its data in ${folder}

  Run Roomlog on it:    npm start -- --brokers ${broker.address}
  Run the tests on it:  ROOMLOG_TEST_BROKERS=${broker.address} npm test

Ctrl-C stops it.`);

  let asked = false;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      asked = true;
      void broker.stop();
    });
  }
  await broker.exited;
  if (!asked) throw new Error('Kafka stopped by itself.');
  console.log('Kafka has stopped.');
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
