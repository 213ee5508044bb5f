import { DEFAULT_POLICY, type Policy, type PolicyChanges, type PolicyInForce } from '@roomlog/contracts';

export function policyInForceOf(hotel: Policy = {}, room: Policy = {}): PolicyInForce {
  const inherited = room.ignoresHotelClosures ? [] : (hotel.closures ?? []);
  return { ...DEFAULT_POLICY, ...hotel, ...room, closures: [...inherited, ...(room.closures ?? [])] };
}

/** Field by field, so that adding a closure does not wipe the opening hours. */
export function changePolicy(old: Policy | undefined, changes: PolicyChanges | undefined): Policy | undefined {
  if (!changes) return old;
  return Object.fromEntries(Object.entries({ ...old, ...changes }).filter(([, value]) => value !== null));
}
