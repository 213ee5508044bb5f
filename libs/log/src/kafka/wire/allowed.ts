import type { Reader } from './bytes.js';
import { endRequest, startRequest, type Answers, type Exchange } from './exchange.js';

/** The first version that tells what the user may do. kafkajs ends at 6. */
const METADATA = { key: 3, version: 8 };
const TOPIC_AUTHORIZATION_FAILED = 29;
/** From a broker that does not say. */
const UNTOLD = -(2 ** 31);
const BITS = { Read: 1 << 3, Write: 1 << 4 };

type Allowed = (keyof typeof BITS)[];

/** Answers by the topic's name, and leaves out those of which the broker tells nothing. */
export function allowedExchange(topics: readonly string[]): Exchange<Allowed> {
  const writer = startRequest(METADATA, 7 + topics.join('').length + 2 * topics.length).int32(topics.length);
  for (const topic of topics) writer.name(topic);
  writer.int8(0).int8(0).int8(1); // create none, and tell the rights on topics only
  return { frame: endRequest(writer), decode: readAnswers };
}

function readAnswers(reader: Reader): Answers<Allowed> {
  const skipName = (): number => reader.skip(Math.max(reader.int16(), 0));
  const throttleMs = reader.int32();
  for (let brokers = reader.int32(); brokers > 0; brokers--) {
    reader.skip(4); // id
    skipName(); // host
    reader.skip(4); // port
    skipName(); // rack
  }
  skipName(); // the cluster's id
  reader.skip(4); // its controller

  const places = new Map<string, Allowed>();
  for (let topics = reader.int32(); topics > 0; topics--) {
    const [errorCode, topic] = [reader.int16(), reader.name()];
    reader.skip(1); // whether it is internal
    for (let partitions = reader.int32(); partitions > 0; partitions--) {
      reader.skip(14); // error, number, leader and epoch
      for (let lists = 3; lists > 0; lists--) reader.skip(4 * reader.int32()); // replicas: all, in step and offline
    }
    const bits = reader.int32();
    const allowed = (['Read', 'Write'] as const).filter((operation) => bits & BITS[operation]);
    if (errorCode === TOPIC_AUTHORIZATION_FAILED) places.set(topic, []);
    else if (bits !== UNTOLD) places.set(topic, allowed);
  }
  return { places, throttleMs };
}
