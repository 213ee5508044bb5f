import { MINUTE } from '../time/wall-clock.js';

/** Whole numbers, each counted from the one before, which makes them short and alike. */
export type Steps = [unit: number, steps: number[]];

export function toSteps(numbers: readonly number[]): Steps {
  const unit = numbers.every((number) => Number.isInteger(number / MINUTE)) ? MINUTE : 1;
  return [unit, numbers.map((number, at) => (number - (at > 0 ? (numbers[at - 1] as number) : 0)) / unit)];
}

export function fromSteps([unit, steps]: Steps): number[] {
  let number = 0;
  return steps.map((step) => (number += step * unit));
}

/** Each value once, and which of them is in each place. */
export type Choices<Value> = [values: Value[], which: number[]];

export function toChoices<Value>(values: readonly Value[]): Choices<Value> {
  const places = new Map<Value, number>();
  let place = 0;
  const which = values.map((value, at) => {
    if (at > 0 && value === values[at - 1]) return place;
    place = places.get(value) ?? places.size;
    if (place === places.size) places.set(value, place);
    return place;
  });
  return [[...places.keys()], which];
}

export function fromChoices<Value>([values, which]: Choices<Value>): Value[] {
  return which.map((place) => values[place] as Value);
}

/** Ids differ in the number that they end in. A text that ends in none has 0. */
export type Counted = [stems: Choices<string>, numbers: Steps];

const [ZERO, MOST_DIGITS] = [48, 9];

export function toCounted(texts: readonly string[]): Counted {
  const stems: string[] = [];
  const numbers = texts.map((text) => {
    let [number, stemLength] = [0, text.length];
    for (let at = text.length - 1, worth = 1; at >= 0 && at >= text.length - MOST_DIGITS; at--, worth *= 10) {
      const digit = text.charCodeAt(at) - ZERO;
      if (digit < 0 || digit > 9) break;
      number += digit * worth;
      // Leading zeros stay with the stem.
      if (digit > 0) stemLength = at;
    }
    stems.push(text.slice(0, stemLength));
    return number;
  });
  return [toChoices(stems), toSteps(numbers)];
}

/** Gives the text in a place. */
export function readCounted([[stems, which], steps]: Counted): (at: number) => string {
  const numbers = fromSteps(steps);
  return (at) => `${stems[which[at] as number]}${numbers[at] || ''}`;
}

export function fromCounted(counted: Counted): string[] {
  const textAt = readCounted(counted);
  return counted[0][1].map((_, at) => textAt(at));
}
