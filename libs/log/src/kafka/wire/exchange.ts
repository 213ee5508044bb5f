import { Writer, type Reader } from './bytes.js';

export const CLIENT_ID = 'roomlog';
export const CORRELATION_ID_AT = 8;

/** A request of our own making, and how to read its answer. */
export interface Exchange<Answer> {
  readonly frame: Buffer;
  readonly decode: (reader: Reader) => Answers<Answer>;
}

export interface Place {
  /** With its prefix. */
  readonly topic: string;
  readonly partition: number;
}

/** An answer for each partition, by `placeKey`. */
export interface Answers<Answer> {
  readonly places: Map<string, Answer>;
  /** kafkajs holds the connection's next request back this long, as a broker with quotas asks. */
  readonly throttleMs: number;
}

export function placeKey({ topic, partition }: Place): string {
  return `${topic}/${partition}`;
}

/** Writes a request's header, and leaves room for a body of up to the given size. */
export function startRequest(api: { readonly key: number; readonly version: number }, bodySize: number): Writer {
  const writer = new Writer(14 + CLIENT_ID.length + bodySize);
  return writer.int32(0).int16(api.key).int16(api.version).int32(0).name(CLIENT_ID); // the size and the id come later
}

export function endRequest({ buffer, at }: Writer): Buffer {
  buffer.writeInt32BE(at - 4);
  return buffer.subarray(0, at);
}

/** The most that `writePlaces` adds to what its callback writes. */
export function placesSize(places: readonly Place[]): number {
  return places.reduce((size, { topic }) => size + topic.length + 10, 4);
}

/** Requests list their partitions under their topics. */
export function writePlaces<Item extends Place>(
  writer: Writer,
  places: readonly Item[],
  write: (place: Item) => void,
): void {
  const topics = new Set(places.map(({ topic }) => topic));
  writer.int32(topics.size);
  for (const topic of topics) {
    const ofTopic = places.filter((place) => place.topic === topic);
    writer.name(topic).int32(ofTopic.length);
    for (const place of ofTopic) {
      writer.int32(place.partition);
      write(place);
    }
  }
}

export function readPlaces<Answer>(reader: Reader, read: () => Answer): Map<string, Answer> {
  const places = new Map<string, Answer>();
  for (let topics = reader.int32(); topics > 0; topics--) {
    const topic = reader.name();
    for (let partitions = reader.int32(); partitions > 0; partitions--) {
      places.set(placeKey({ topic, partition: reader.int32() }), read());
    }
  }
  return places;
}
