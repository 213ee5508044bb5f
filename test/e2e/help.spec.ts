import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { roomlog } from '../system/roomlog-process.js';

/** The help of a command and of all below it, by their words. */
async function helps(words: string[] = []): Promise<[string, string][]> {
  const { stdout } = await roomlog([...words, '--help']);
  const [, listed = ''] = /^Commands:\n([^]*?)(?:\n\n|$(?![^]))/m.exec(stdout) ?? [];
  const all: [string, string][] = [[['roomlog', ...words].join(' '), stdout]];
  for (const [, name = ''] of listed.matchAll(/^ {2}(?!help)(\S+)/gm)) all.push(...(await helps([...words, name])));
  return all;
}

test("--version is the package's", async () => {
  expect(await roomlog(['--version'])).toEqual({ code: 0, stdout: `${manifest.version}\n`, stderr: '' });
});

test('every command has examples that use only its own flags, and names the variable of each flag', async () => {
  const all = new Map(await helps());
  const flagsIn = (help = '') => Array.from(help.matchAll(/^ {2}(--[a-z-]+)/gm), ([, name]) => name!);

  expect([...all.keys()]).toEqual(expect.arrayContaining(['roomlog start', 'roomlog audit verify']));
  for (const [command, help] of all) {
    const examples = help.split('\nExamples:\n')[1]?.match(/(?<=^ {2})roomlog .*/gm) ?? [];
    expect(examples, `Give "${command}" some in apps/cli/src/help/examples.ts`).not.toEqual([]);
    for (const example of examples) {
      const shown = [...all.keys()].findLast((words) => `${example} `.startsWith(`${words} `));
      expect(flagsIn(all.get(shown!)), example).toEqual(expect.arrayContaining(example.match(/--[a-z-]+/g) ?? []));
    }
    for (const name of flagsIn(help))
      expect(help).toContain(`ROOMLOG_${name.slice(2).toUpperCase().replaceAll('-', '_')}`);
  }
  expect(all.get('roomlog start')).toMatch(/^Company sign-in:\n {2}--oidc-issuer[^]*^Kafka:\n {2}--brokers/m);
  expect(all.get('roomlog aggregator')).not.toContain('--oidc-issuer');
});
