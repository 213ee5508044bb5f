import type { Fault } from '@roomlog/contracts';
import type { Call } from '../access/access.js';
import { ifVersionOf } from '../bookings/target.js';

/** Checks that the caller is staff, or one of those who may as well. */
export function targetOf(
  { id: faultId, roomId, hotelId }: Fault,
  call: Call,
  ...alsoBy: (string | undefined)[]
): { faultId: string; roomId: string; ifVersion?: number } {
  call.caller.require(alsoBy.includes(call.caller.id) ? 'book' : 'serve', hotelId);
  return { faultId, roomId, ifVersion: ifVersionOf(call) };
}
