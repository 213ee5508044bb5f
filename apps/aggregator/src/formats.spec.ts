import { vaultValue } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { takeIn } from './intake.js';
import { decisions, frozen, SETS } from './testing/frozen.js';

test.each(SETS)('the commands and messages of %s are still read, with nothing lost', (set) => {
  for (const line of frozen('commands', set)) {
    const { content, personal } = takeIn({ offset: 0, time: 0, key: null, value: Buffer.from(line) }, 2);

    const read = 'command' in content ? { ...content.command, personal } : { ...content, personal: {} };
    expect({ v: 1, ...read }).toEqual({ personal: {}, ...JSON.parse(line) });
  }
});

test.each(SETS)('the decisions and values of %s still match their schemas', (set) => {
  const values = frozen('vault', set).map((line) => JSON.parse(line));

  expect(decisions(set)).toEqual(frozen('events', set).map((line) => JSON.parse(line)));
  for (const { value } of values) expect(vaultValue.parse(value)).toEqual(value);
  expect(values.map(({ key }) => key)).toEqual(decisions(set).flatMap(({ value }) => value ?? []));
});
