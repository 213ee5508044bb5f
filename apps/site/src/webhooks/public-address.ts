import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');
/** It looks public, but on Azure it is the machine's own control plane. */
const AZURE_HOST = '168.63.129.16';

/** Whether a webhook may be sent to an IP address: it is public, or in one of the ranges that the operator allows. */
export function mayReach(text: string, allow: readonly string[] = []): boolean {
  if (!ipaddr.isValid(text)) return false;
  // An IPv4-mapped address is only another spelling.
  const address = ipaddr.process(text);
  return isPublic(address) || allow.some((range) => isWithin(address, range));
}

function isWithin(address: Address, cidr: string): boolean {
  const [first, bits] = ipaddr.parseCIDR(cidr);
  return first.kind() === address.kind() && address.match(first, bits);
}

function isPublic(address: Address): boolean {
  if (address instanceof ipaddr.IPv4) return address.range() === 'unicast' && address.toString() !== AZURE_HOST;
  // A gateway passes these on to the IPv4 address inside them.
  const inside = (at: number): Address => new ipaddr.IPv4(address.toByteArray().slice(at, at + 4));
  if (address.match(NAT64)) return isPublic(inside(12));
  if (address.range() === '6to4') return isPublic(inside(2));
  return address.range() === 'unicast' && address.match(GLOBAL_IPV6);
}
