import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { ROOT } from './npm.js';

const built = (file: string) => readFileSync(join(ROOT, 'dist/apps', file), 'utf8');
const files = readdirSync(join(ROOT, 'dist/apps/cli')).filter((name) => name.endsWith('.js'));
const found = (pattern: RegExp) => [
  ...new Set(files.flatMap((file) => Array.from(built(`cli/${file}`).matchAll(pattern), ([, match]) => match!))),
];

test('the dependencies are exactly the packages that the bundle leaves out', () => {
  const packages = found(/createRequire_require\("((?:@[^"/]+\/)?[^"/]+)/g).filter(
    (name) => !isBuiltin(name) && !name.startsWith('node:'),
  );

  expect(packages.toSorted(), 'What is bundled belongs in devDependencies').toEqual(Object.keys(manifest.dependencies));
});

test('the bundle names no path of the machine that built it', () => {
  const paths = [join(ROOT, 'apps'), join(ROOT, 'libs'), realpathSync(join(ROOT, 'node_modules'))];

  expect(paths.filter((path) => files.some((file) => built(`cli/${file}`).includes(path)))).toEqual([]);
});

test('each thread and process that it starts is a file beside it', () => {
  const started = found(/import_meta_dirname__, ['`]([a-z-]+-(?:thread|process))/g).map((name) => `${name}.js`);

  expect(started.toSorted()).toEqual(files.filter((file) => /-(thread|process)\.js$/.test(file)));
});

test.each([
  ['cli', ['@nestjs/core', 'kafkajs', 'fastify']],
  ['web', ['react', '@fontsource-variable/inter', 'workbox-core']],
])('%s comes with the licences of what is in it', (app, names) => {
  const sections = built(`${app}/licences.txt`).split(/^## (?=\S+ - \d)/m);

  for (const name of names) expect(sections.find((text) => text.startsWith(`${name} - `))).toMatch(/copyright/i);
});
