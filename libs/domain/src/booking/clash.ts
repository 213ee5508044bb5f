import type { Period } from '@roomlog/contracts';
import type { Entry } from './calendar.js';
import type { Claim, House, Own } from './claim.js';
import { takesRoom } from './status.js';

/** What is in the way, and the time that it takes with its buffers. */
export interface Clash extends Period {
  readonly other: Entry;
}

/** The last booking that the claim runs into, in its room or else in a section. `old` is the claim's own. */
export function clashOf(house: House, claim: Claim, old?: Own): Clash | undefined {
  const rules = house.rulesIn(claim.roomId);
  const block = withBuffers(claim, rules.arranged(claim.layout));
  const before =
    old?.roomId === claim.roomId && takesRoom(old) ? withBuffers(old, rules.arranged(old.layout)) : undefined;
  // Buffers that were lengthened later can leave two neighbours too close. Neither is stuck for that, if it gets no closer.
  const comesCloser = (other: Entry): boolean =>
    !old ||
    !before ||
    (other.end <= old.start
      ? claim.start < other.end || block.start < before.start
      : claim.end > other.start || block.end > before.end);

  for (const roomId of [claim.roomId, ...(rules.settings.sections ?? [])]) {
    const there = house.rulesIn(roomId);
    const occupancy = house.occupancyOf(roomId, claim);
    const floor = block.start - there.reach.teardown;
    for (
      let other = occupancy.last(block.end + there.reach.setup, floor);
      other;
      other = occupancy.last(other.start, floor)
    ) {
      const theirs = withBuffers(other, there.arrangedFor(other));
      const overlaps = theirs.start < block.end && theirs.end > block.start;
      if (overlaps && other.id !== old?.id && comesCloser(other)) return { ...theirs, other };
    }
  }
  return undefined;
}

function withBuffers({ start, end }: Period, { setup, teardown }: { setup: number; teardown: number }): Period {
  return { start: start - setup, end: end + teardown };
}
