import type { Grant, Role } from './directory.js';

export const ROLES_THAT_MAY = {
  /** See rooms, and when they are taken. */
  view: ['admin', 'manager', 'desk', 'member', 'auditor'],
  /** Book, and change one's own bookings. */
  book: ['admin', 'manager', 'desk', 'member'],
  /** See customers and private bookings, book for others, and change anyone's booking. */
  serve: ['admin', 'manager', 'desk'],
  /** Set up rooms and policies, approve requests, override rules, and record or correct the past. */
  manage: ['admin', 'manager'],
  /** Read who did what, and what was refused. */
  audit: ['admin', 'manager', 'auditor'],
  /** Set up hotels and users. */
  administer: ['admin'],
} as const satisfies Record<string, Role[]>;

export type Permission = keyof typeof ROLES_THAT_MAY;

/** Whether the roles give a permission at a hotel or, without one, across the chain. */
export function permits(grants: readonly Grant[], permission: Permission, hotelId: string | undefined): boolean {
  const roles: readonly Role[] = ROLES_THAT_MAY[permission];
  return grants.some((grant) => (grant.hotelId ?? hotelId) === hotelId && roles.includes(grant.role));
}
