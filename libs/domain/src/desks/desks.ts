import type { Breach, Refusal, Room, User } from '@roomlog/contracts';
import { standingBooking, takesMore, type Asking, type Claim, type House } from '../booking/claim.js';
import type { RoomRules } from '../rooms/room-rules.js';
import { midnightBefore, wallTimeOf } from '../time/wall-clock.js';
import { deskDayOf } from './desk-day.js';

const sitterOf = ({ bookedFor, bookedBy }: Claim, { actor }: Asking): string => bookedFor ?? bookedBy ?? actor;

/** What is wrong with a claim to a desk, whoever else sits where. */
export function flawAtDesk(rules: RoomRules, claim: Claim, asking: Asking): Breach | undefined {
  const { desk, assignedTo } = rules.settings;
  if (asking.old && asking.old.desk !== desk) return { reason: 'other-kind' };
  if (!desk) return undefined;
  // The event's other parts would tell who sits there.
  if (claim.eventId) return { reason: 'desk-in-event' };
  const old = standingBooking(claim, asking);
  if (assignedTo && (takesMore(claim, old) || asking.advancing)) return { reason: 'desk-assigned' };

  const { start, end } = claim;
  const day = deskDayOf(rules, midnightBefore(wallTimeOf(start, rules.zone)));
  // One who comes late has it from then, as another may have had it before.
  const beginsWell =
    [day.from, day.noon, asking.old?.start].includes(start) || (start > day.from && start <= asking.now);
  const endsWell =
    [day.noon, day.to].includes(end) || (end === asking.old?.end && (end <= day.to || start === asking.old.start));
  return beginsWell && endsWell ? undefined : { reason: 'not-a-half-day', ...day };
}

export function secondDesk(house: House, claim: Claim, asking: Asking): Breach | undefined {
  const { desk, hotelId } = house.rulesIn(claim.roomId).settings;
  if (!desk) return undefined;
  const desks = house.survey({ hotelId, member: sitterOf(claim, asking), desks: true }, claim);
  return desks.some(({ id }) => id !== asking.old?.id) ? { reason: 'has-a-desk' } : undefined;
}

/** @param isTaken whether a room in service, or on its way there, passes a test */
export function whyNotAssign(
  { id, hotelId, desk, assignedTo }: Room,
  old: Room | undefined,
  users: ReadonlyMap<string, User>,
  isTaken: (test: (room: Room) => boolean) => boolean,
): Refusal | undefined {
  if (assignedTo === undefined) return undefined;
  if (!desk) return { reason: 'not-a-desk' };
  const user = users.get(assignedTo);
  if (!user || user.kind === 'key') return { reason: 'not-found', subject: 'user', id: assignedTo };
  if (user.retired && assignedTo !== old?.assignedTo) return { reason: 'retired', subject: 'user', id: assignedTo };
  const hasAnother = isTaken(
    (other) => other.id !== id && other.hotelId === hotelId && other.assignedTo === assignedTo,
  );
  return hasAnother ? { reason: 'has-a-desk' } : undefined;
}
