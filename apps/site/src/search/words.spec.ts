import { expect, test } from 'vitest';
import { wordsOf } from './words.js';

test('plain ASCII is cut as it is beside any other letter', () => {
  const texts = Array.from({ length: 95 }, (_, index) => `Ab${String.fromCodePoint(32 + index)}9`);

  expect(texts.map((text) => [...wordsOf(text), 'e'])).toEqual(texts.map((text) => wordsOf(`${text} é`)));
});
