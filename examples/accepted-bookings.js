// Prints every accepted step of every booking, straight from Kafka, with nothing but a stock client.
//
//   node examples/accepted-bookings.js HOST:PORT[,HOST:PORT] [PREFIX]
//
// It follows the rule in docs/records.md. To resume, a real consumer stores each partition's head and offset in the same
// transaction as its own work, and seeks there at its start. A group's committed offset is not enough.
import { createHash, randomUUID } from 'node:crypto';
import kafkajs from 'kafkajs';

const NEWEST_FORMAT = 2;
const START = { n: 0, hash: '0'.repeat(43), skipped: null };
const HEADER = /^\{"v":(\d+),"n":(\d+),"prev":"([\w-]{43})",/;
const TRAILER_LENGTH = ',"hash":""}'.length + 43;

/** Gives the head after a record, and its decision if that counts. It throws where a reader must halt. */
function step(head, bytes) {
  const text = bytes.toString();
  const [, v, n, prev] = HEADER.exec(text) ?? [];
  const hash = createHash('sha256').update(bytes.subarray(0, -TRAILER_LENGTH)).digest('base64url');
  const next = head.n + 1;

  if (!prev || !text.endsWith(`,"hash":"${hash}"}`)) {
    const hasHalf = text.includes(head.hash.slice(0, 21)) || text.includes(head.hash.slice(21));
    if (text.includes(`"prev":"${head.hash}"`) || (hasHalf && text.includes(`,"n":${next},`)))
      throw new Error(`decision ${next} was altered`);
    return { head };
  }
  if (Number(n) === next && prev === head.hash) {
    if (Number(v) > NEWEST_FORMAT)
      throw new Error(`decision ${next} has format ${v}, which this program does not know`);
    return { head: { n: next, hash, skipped: null }, decision: JSON.parse(text) };
  }
  // A repeat, a rival that came second, or that rival's child.
  if (Number(n) <= head.n || prev === head.skipped) return { head: { ...head, skipped: hash } };
  throw new Error(`decision ${next} is missing`);
}

/** Each occurrence of a series, and each part of an event, by itself. */
function* stepsIn({ outcome, settles = [] }) {
  for (const { status, events } of [outcome, ...settles.map((settled) => settled.outcome)]) {
    for (const { type, booking, repeats = [] } of status === 'accepted' ? events : []) {
      if (!booking || booking.status === 'draft' || booking.status === 'abandoned') continue;
      const first = { type, roomId: booking.roomId, status: booking.status };
      yield { id: booking.id, version: booking.version, start: booking.start, end: booking.end, ...first };
      for (const [number, version, start, end] of repeats)
        yield { id: `${booking.seriesId ?? booking.eventId}-${number}`, version, start, end, ...first };
    }
  }
}

const [brokers, prefix = ''] = process.argv.slice(2);
if (!brokers) {
  console.error('Name the brokers, as HOST:PORT.');
  process.exit(2);
}

const kafka = new kafkajs.Kafka({ brokers: brokers.split(','), logLevel: kafkajs.logLevel.ERROR });
// A group of its own, so that it reads every partition from the start.
const consumer = kafka.consumer({ groupId: `example-${randomUUID()}`, maxWaitTimeInMs: 500 });
const heads = new Map();
let halted = false;

await consumer.connect();
await consumer.subscribe({ topic: `${prefix}events`, fromBeginning: true });
await consumer.run({
  autoCommit: false,
  async eachMessage({ partition, message }) {
    if (halted) return;
    try {
      const { head, decision } = step(heads.get(partition) ?? START, message.value ?? Buffer.alloc(0));
      heads.set(partition, head);
      // Partitions arrive in any order, so keep the highest version of each booking.
      if (decision) for (const each of stepsIn(decision)) console.log(JSON.stringify(each));
    } catch (error) {
      // Thrown from here, it would only make kafkajs try again.
      halted = true;
      console.error(`Halted at partition ${partition}, offset ${message.offset}: ${error.message}`);
      process.exitCode = 1;
      void consumer.disconnect();
    }
  },
});
