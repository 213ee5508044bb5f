import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { BLOCK, PAGES, read, ROOT } from './pages.js';

const proseOf = (page: string) => read(page).replaceAll(BLOCK, '');
const anchorsOf = (page: string) =>
  Array.from(proseOf(page).matchAll(/^#+ (.+)/gm), ([, title = '']) =>
    title
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
const PATH = /`((?:apps|libs|test|bench|deploy|scripts)\/[\w./-]+)`/g;

test.each(PAGES)('the links and paths in %s lead somewhere', (page) => {
  const links = Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g));
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  const paths = Array.from(proseOf(page).matchAll(PATH), ([, path = '']) => path);

  expect(broken.map(([link]) => link)).toEqual([]);
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test('the README lists every page, and the npm scripts that pages name exist', () => {
  const { scripts } = JSON.parse(read('package.json'));
  const named = PAGES.flatMap((page) =>
    Array.from(read(page).matchAll(/npm run (?:-s )?([\w:-]+)/g), ([, name]) => name),
  );

  expect(PAGES.filter((page) => page !== 'README.md' && !read('README.md').includes(`(${page})`))).toEqual([]);
  expect(named.filter((name) => !scripts[name!])).toEqual([]);
});

test('CONTRIBUTING.md quotes the code as it is, from the file that it has just named', () => {
  const text = read('CONTRIBUTING.md');
  const squeezed = (code: string) => code.replaceAll(/\s+/g, '');

  for (const { 2: code = '', index } of text.matchAll(BLOCK)) {
    const [, path = ''] = [...text.slice(0, index).matchAll(PATH)].at(-1) ?? [];
    expect(squeezed(read(path)), path).toContain(squeezed(code));
  }
});
