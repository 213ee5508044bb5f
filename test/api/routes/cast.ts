import type { Grant } from '@roomlog/contracts';

/** Everyone who is signed in. All that they try is in Berlin. */
export const CAST = {
  roleless: [],
  auditor: [{ role: 'auditor', hotelId: 'berlin' }],
  member: [{ role: 'member', hotelId: 'berlin' }],
  desk: [{ role: 'desk', hotelId: 'berlin' }],
  manager: [{ role: 'manager', hotelId: 'berlin' }],
  admin: [{ role: 'admin', hotelId: 'berlin' }],
  'chain manager': [{ role: 'manager' }],
  'chain admin': [{ role: 'admin' }],
  'Tokyo auditor': [{ role: 'auditor', hotelId: 'tokyo' }],
  'Tokyo member': [{ role: 'member', hotelId: 'tokyo' }],
  'Tokyo desk': [{ role: 'desk', hotelId: 'tokyo' }],
  'Tokyo manager': [{ role: 'manager', hotelId: 'tokyo' }],
  'Tokyo admin': [{ role: 'admin', hotelId: 'tokyo' }],
} satisfies Record<string, Grant[]>;

export type Who = keyof typeof CAST | 'nobody';

export const NONE: Who[] = [];
export const CHAIN_ADMIN: Who[] = ['chain admin'];
export const CHAIN_MANAGERS: Who[] = [...CHAIN_ADMIN, 'chain manager'];
export const ADMINS: Who[] = [...CHAIN_ADMIN, 'admin'];
export const MANAGERS: Who[] = [...CHAIN_MANAGERS, 'admin', 'manager'];
export const AUDITORS: Who[] = [...MANAGERS, 'auditor'];
export const STAFF: Who[] = [...MANAGERS, 'desk'];
export const BOOKERS: Who[] = [...STAFF, 'member'];
export const VIEWERS: Who[] = [...BOOKERS, 'auditor'];

export const TOKYO_MANAGERS: Who[] = ['Tokyo admin', 'Tokyo manager'];
export const ANY_AUDITOR: Who[] = [...AUDITORS, ...TOKYO_MANAGERS, 'Tokyo auditor'];
export const ANY_ROLE: Who[] = [...VIEWERS, ...TOKYO_MANAGERS, 'Tokyo desk', 'Tokyo member', 'Tokyo auditor'];
export const SIGNED_IN: Who[] = ['roleless', ...ANY_ROLE];
export const EVERYONE: Who[] = ['nobody', ...SIGNED_IN];
