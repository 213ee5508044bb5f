import { Command } from 'commander';
import { expect, test } from 'vitest';
import { addDeliveryFlags, deliverySettingsOf, type DeliveryFlags } from './delivery-flags.js';

function settingsOf(args: string[], siteUrls?: string[]) {
  const command = addDeliveryFlags(new Command().exitOverride().configureOutput({ writeErr: () => {} }));
  return deliverySettingsOf({ ...command.parse(args, { from: 'user' }).opts<DeliveryFlags>(), siteUrls });
}

const SMTP = '--smtp-url=smtp://desk:s3cret@mail.example:587';
const FROM = '--mail-from=rooms@hotel.example';

test('by default there is no mail, and no private address is allowed', () => {
  expect(settingsOf([])).toEqual({ webhooks: {} });
});

test('bare addresses become ranges, and seconds milliseconds', () => {
  expect(settingsOf(['--webhook-allow=10.1.0.0/16, 192.168.1.7,fd00::1', '--takeover-seconds=45'])).toEqual({
    webhooks: { allow: ['10.1.0.0/16', '192.168.1.7/32', 'fd00::1/128'] },
    takeover: 45_000,
  });
});

test('links lead to the first site, unless there is a public URL', () => {
  const sites = ['https://a.example', 'https://b.example'];

  expect(settingsOf([SMTP, FROM], sites).mail?.publicUrl).toBe('https://a.example');
  expect(settingsOf([SMTP, FROM, '--public-url=https://C.example/'], sites).mail?.publicUrl).toBe('https://c.example');
});

test("a comma in the sender's name does not part it", () => {
  const { mail } = settingsOf([SMTP, '--mail-from=Oak, Elm & Co <rooms@hotel.example>'], ['https://a.example']);

  expect(mail?.from).toBe('"Oak, Elm & Co" <rooms@hotel.example>');
});

test.for([
  [[SMTP], 'needs --mail-from'],
  [[SMTP, FROM], 'needs --public-url or --site-urls'],
  [[FROM], 'needs --smtp-url'],
  [['--smtp-url=desk:s3cret@mail.example'], 'must be smtp://'],
  [['--smtp-url=smtp://desk:s3cret/@mail.example'], 'percent-encoded'],
  [[`${SMTP}?ignoreTLS=true`], 'nothing after the port'],
  [['--smtp-url=smtp://desk:s3cret%@mail.example'], 'as %25'],
  [['--smtp-url=smtp://:s3cret@mail.example'], 'a user and a password'],
  [['--mail-from=a@hotel.example, b@hotel.example'], 'must be rooms@example.com'],
  [['--public-url=https://a.example/rooms'], 'must be an origin'],
  [['--webhook-allow=10.0.0.0/33'], 'IP addresses or ranges'],
  [['--webhook-allow=intranet'], 'IP addresses or ranges'],
  [['--takeover-seconds=0'], 'whole number from 1'],
] as const)('%s is refused, without showing the password', ([args, why]) => {
  expect(() => settingsOf([...args])).toThrow(why);
  expect(() => settingsOf([...args])).not.toThrow('s3cret');
});
