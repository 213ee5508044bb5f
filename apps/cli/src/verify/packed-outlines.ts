import type { Outline, Stay } from './outline.js';

/** Outlines in a few flat arrays, which cross between threads, and wait for their turn, far more cheaply than objects. */
export interface PackedOutlines {
  readonly numbers: Float64Array;
  readonly texts: readonly string[];
  /** By their offsets, those that need more than is in the arrays. */
  readonly odd: ReadonlyMap<number, Outline>;
}

export function packOutlines(outlines: readonly Outline[]): PackedOutlines {
  const [numbers, texts, odd] = [[] as number[], [] as string[], new Map<number, Outline>()];
  for (const outline of outlines) {
    const { n, offset, hash, value = '', message, stays, others } = outline;
    numbers.push(offset);
    if (!stays || message || others || stays.some(({ sections }) => sections)) {
      odd.set(offset, outline);
      continue;
    }
    numbers.push(n, stays.length);
    texts.push(hash, value);
    for (const { id, version, roomId, start, end, isLive } of stays) {
      numbers.push(version, start, end, Number(isLive));
      texts.push(id, roomId);
    }
  }
  return { numbers: Float64Array.from(numbers), texts, odd };
}

export function* unpackOutlines({ numbers, texts, odd }: PackedOutlines): Generator<Outline, undefined> {
  let [numberAt, textAt] = [0, 0];
  const number = (): number => numbers[numberAt++] ?? 0;
  const text = (): string => texts[textAt++] ?? '';
  const plain = (offset: number): Outline => {
    const [n, count, hash, value] = [number(), number(), text(), text()];
    const stays: Stay[] = [];
    while (stays.length < count)
      stays.push({ version: number(), start: number(), end: number(), isLive: !!number(), id: text(), roomId: text() });
    return { n, offset, hash, value: value || undefined, stays };
  };
  while (numberAt < numbers.length) {
    const offset = number();
    yield odd.get(offset) ?? plain(offset);
  }
}
