import type { Reader } from './bytes.js';
import { endRequest, startRequest, type Answers, type Exchange } from './exchange.js';

/** The first version with times. kafkajs has none. Its lists and names count one more than they hold. */
const DESCRIBE_QUORUM = { key: 55, version: 1 };
const TOPIC = '__cluster_metadata';
const [NO_TAGS, ONE_ITEM] = [0, 2];

/**
 * The one question whose answer shows a clock of the cluster without a write: the leading controller counts itself as
 * caught up this very moment. The answer is empty if the user may not describe the cluster.
 */
export function quorumTimeExchange(): Exchange<number> {
  const writer = startRequest(DESCRIBE_QUORUM, 11 + TOPIC.length).int8(NO_TAGS);
  writer.int8(ONE_ITEM).int8(TOPIC.length + 1);
  writer.text(TOPIC).int8(ONE_ITEM).int32(0).int8(NO_TAGS).int8(NO_TAGS).int8(NO_TAGS);
  return { frame: endRequest(writer), decode: readTime };
}

function readTime(reader: Reader): Answers<number> {
  const answers = { places: new Map<string, number>(), throttleMs: 0 };
  reader.skip(1); // the header's tags
  if (reader.int16() !== 0) return answers;
  reader.skip(3 + TOPIC.length + 4); // the one topic, and its one partition
  if (reader.int16() !== 0) return answers;
  const leader = reader.int32();
  reader.skip(12); // its epoch and its end
  for (let voters = reader.bytes(1).readUInt8() - 1; voters > 0; voters--) {
    const voter = reader.int32();
    reader.skip(16); // its end, and when it last fetched
    const caughtUp = reader.int64();
    reader.skip(1); // tags
    if (voter === leader && caughtUp > 0) answers.places.set(TOPIC, caughtUp);
  }
  return answers;
}
