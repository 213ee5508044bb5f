import { expect, test } from 'vitest';
import { tracesIn } from '../system/raw-bytes.js';
import { System } from '../system/start-system.js';

test('a random password that a crash kept from being shown is shown at the next start, and then kept nowhere', async () => {
  const shown: string[] = [];
  let starts = 0;
  const showPassword = (password: string): void => {
    if (starts === 1) throw new Error('crashed');
    shown.push(password);
  };
  await using system = new System({ settings: () => (starts++, { adminPassword: undefined, showPassword }) });
  await expect(system.start()).rejects.toThrow('crashed');
  const [site] = system.sites;

  await site.service.restart();
  await site.service.restart();

  expect(shown).toHaveLength(1);
  await site.signIn('admin', shown[0] ?? '');
  expect(await tracesIn(system.folder, shown)).toEqual([]);
});
