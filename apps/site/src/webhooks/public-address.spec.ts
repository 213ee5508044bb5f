import { expect, test } from 'vitest';
import { hostOf } from './address-guard.js';
import { mayReach } from './public-address.js';

const each = (list: string) => list.trim().split(/\s+/);

test.for(each('93.184.216.34 172.32.0.1 2606:2800:220:1::1 ::ffff:93.184.216.34 64:ff9b::5db8:d822 2002:5db8:d822::1'))(
  '%s is public',
  (address) => expect(mayReach(address)).toBe(true),
);

test.for(
  each(`
    0.0.0.0 127.0.0.1 10.0.0.1 172.31.0.1 192.168.0.1 169.254.169.254 100.100.100.200 168.63.129.16 192.0.0.192
    198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fe80::1%eth0 fec0::1 fd00:ec2::254 ff02::1 2001:db8::1 4000::1 2001:0:5db8:d822::1
    ::7f00:1 ::ffff:10.0.0.1 ::ffff:0:a00:1 64:ff9b::a9fe:a9fe 64:ff9b:1::5db8:d822 2002:a00:1::1
    nonsense`),
)('%s is not', (address) => expect(mayReach(address)).toBe(false));

test.for(each('167772161 0xa000001 012.0.0.1 10.1 10.0.0.1. １０.0.0.1 %31%30.0.0.1 [::ffff:a00:1]'))(
  'in a URL, %s is 10.0.0.1',
  (spelling) => {
    const host = hostOf(new URL(`http://${spelling}/`));

    expect([mayReach(host), mayReach(host, ['10.0.0.1/32'])]).toEqual([false, true]);
  },
);

test('an allowed range opens itself, and nothing beside it or behind a gateway', () => {
  const addresses = each('10.1.2.3 fd00:1::5 10.2.0.1 fd00:2::5 64:ff9b::a01:203 2002:a01:203::1');

  expect(addresses.filter((address) => mayReach(address, ['10.1.0.0/16', 'fd00:1::/32']))).toEqual([
    '10.1.2.3',
    'fd00:1::5',
  ]);
});
