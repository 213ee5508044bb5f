import { SIGHTS, type Filter, type Sight, type StreamQuery } from '@roomlog/contracts';
import { canMatch, compile, Matcher, sightNeeded, type Conditions, type Happening } from '@roomlog/matching';

/** One of a stream's filters, with the stream's hotel and room. */
export interface Wish {
  readonly conditions: Conditions;
  /** As one filter. That is wider than the conditions if the filter named a hotel or a room of its own too. */
  readonly filter: Filter;
}

/** The stream is for the steps that meet any of these. */
export function wishesOf({ hotelId, roomId, filter: filters = [{}], inbox }: StreamQuery): Wish[] {
  const place = { ...(hotelId && { hotelId }), ...(roomId && { roomId }) };
  return (inbox === 'only' ? [] : filters)
    .map((filter) => ({ conditions: compile(filter, place), filter: { ...filter, ...place } }))
    .filter(({ conditions }) => canMatch(conditions));
}

/** Finds the streams that want a step, without a pass over all of them. */
export class Readers<Reader extends { readonly wishes: readonly Wish[] }> implements Iterable<Reader> {
  readonly #matcher = new Matcher<{ reader: Reader; needs: Sight }>();
  readonly #entries = new Map<Reader, { reader: Reader; needs: Sight }[]>();

  get size(): number {
    return this.#entries.size;
  }

  [Symbol.iterator](): Iterator<Reader> {
    return this.#entries.keys();
  }

  add(reader: Reader): void {
    const entries = reader.wishes.map(({ conditions }) => {
      const entry = { reader, needs: sightNeeded(conditions) };
      this.#matcher.add(entry, conditions);
      return entry;
    });
    this.#entries.set(reader, entries);
  }

  remove(reader: Reader): void {
    for (const entry of this.#entries.get(reader) ?? []) this.#matcher.remove(entry);
    this.#entries.delete(reader);
  }

  /** Each once, and only for filters that name nothing which is hidden from it. With its sight of the booking. */
  match(happening: Happening, sightOf: (reader: Reader) => Sight): Map<Reader, Sight> {
    const found = new Map<Reader, Sight>();
    for (const { reader, needs } of this.#matcher.match(happening)) {
      if (found.has(reader)) continue;
      const sight = sightOf(reader);
      if (SIGHTS.indexOf(sight) >= SIGHTS.indexOf(needs)) found.set(reader, sight);
    }
    return found;
  }
}
