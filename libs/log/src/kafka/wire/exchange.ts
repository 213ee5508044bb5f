import type { Exchange } from '../internals.js';
import { Reader, type Writer } from './bytes.js';

export interface Place {
  /** With its prefix. */
  readonly topic: string;
  readonly partition: number;
}

/** An answer for each partition, by `placeKey`. */
export interface Answers<Answer> {
  readonly places: Map<string, Answer>;
  /** kafkajs holds the connection's next request back this long, as a broker with quotas asks. */
  readonly clientSideThrottleTime: number;
}

export function placeKey({ topic, partition }: Place): string {
  return `${topic}/${partition}`;
}

/** Wraps a body of our own making for a kafkajs connection, which frames it and matches it with its answer. */
export function exchange<Answer>(
  api: { readonly apiName: string; readonly apiKey: number; readonly apiVersion: number },
  body: Writer,
  decode: (reader: Reader) => Answer,
): Exchange<Answer> {
  const buffer = body.buffer.subarray(0, body.at);
  return {
    request: { ...api, encode: () => ({ buf: buffer, buffer }) },
    response: { decode: (payload) => decode(new Reader(payload)), parse: (answer) => answer },
  };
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
