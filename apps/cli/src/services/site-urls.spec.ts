import { expect, test } from 'vitest';
import { parseSiteUrls, requireOneCookie } from './site-urls.js';

test('origins are spelt as a browser sends them', () => {
  expect(parseSiteUrls('https://A.example.com:443/, http://[::1]:3000,https://a.example.com')).toEqual([
    'https://a.example.com',
    'http://[::1]:3000',
  ]);
});

test.for(['a.example.com', 'ftp://a.example.com', 'https://a.example.com/desk', 'https://*.example.com', 'http://a,'])(
  '%s is no list of origins',
  (list) => expect(() => parseSiteUrls(list)).toThrow('must be origins'),
);

test.for([
  ['http://127.0.0.1:3000,http://127.0.0.1:3001', undefined],
  ['https://rooms.example.com,https://tokyo.rooms.example.com', 'rooms.example.com'],
] as const)('one cookie reaches %s', ([list, domain]) => {
  expect(() => requireOneCookie(parseSiteUrls(list), domain)).not.toThrow();
});

test.for([
  ['https://a.example.com,https://b.example.com', undefined, 'need --cookie-domain'],
  ['https://a.example.com,https://notexample.com', 'example.com', 'does not reach notexample.com'],
  ['https://a.example.com,http://b.example.com', 'example.com', 'all https or all http'],
  ['http://127.0.0.1,http://127.1.0.1', '0.1', 'does not reach 127.0.0.1'],
] as const)('no cookie reaches %s', ([list, domain, why]) => {
  expect(() => requireOneCookie(parseSiteUrls(list), domain)).toThrow(why);
});
