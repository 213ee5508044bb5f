import { newId } from '../../../../../libs/contracts/src/text.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { proposeId } from './ids.js';

test('a Latin name gives a readable id, and others give ids that differ', () => {
  expect(proposeId(' Großer Saal (Süd) ', 'berlin')).toBe('berlin-grosser-saal-sud');
  expect(proposeId('会議室 1')).not.toBe(proposeId('応接室 1'));
});

test('any name gives an id that a site accepts', () => {
  const names = fc.oneof(
    fc.string({ unit: 'grapheme', size: 'medium' }),
    fc.constantFrom('Directory', 'directory!', '…'),
  );

  fc.assert(
    fc.property(names, fc.constantFrom('', 'h'.repeat(64)), (name, prefix) => {
      expect(newId.safeParse(`${proposeId(name, prefix)}-50`).error).toBeUndefined();
      expect(newId.safeParse(proposeId(name, prefix)).error).toBeUndefined();
    }),
  );
});
