import type { Grant } from '@roomlog/contracts';
import type { Caller, Viewer } from '../access/caller.js';

/** A hotel's admin looks after the users and keys whose roles all lie at that hotel. One without roles is the chain's. */
function scopesOf(roles: readonly Grant[]): (string | undefined)[] {
  return roles.length > 0 ? roles.map(({ hotelId }) => hotelId) : [undefined];
}

export function isInCharge(viewer: Viewer, roles: readonly Grant[]): boolean {
  return scopesOf(roles).every((hotelId) => viewer.may('administer', hotelId));
}

export function requireInCharge(caller: Caller, roles: readonly Grant[]): void {
  for (const hotelId of scopesOf(roles)) caller.require('administer', hotelId);
}
