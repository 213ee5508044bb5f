import type { Kind, Offer } from '@roomlog/allocation';
import type { Breach, LayoutName, Period, Room } from '@roomlog/contracts';
import { checkClaim, withAmenities, type Asking, type House } from '@roomlog/domain';
import { seatsIn } from '../availability/availability.js';
import { pacing } from '../overload/pacing.js';
import { tooLarge } from './allocator.js';
import type { Need, Programme } from './programme.js';

/** Of kinds of session, slots and rooms. It allows 250 kinds with 200 slots each in 100 rooms. */
const MAX_COMBINATIONS = 5_000_000;

export function offerOf(house: House, { id }: Room, index: number, layout: LayoutName | undefined): Offer {
  const { capacity: seats, setup, teardown } = house.rulesIn(id).arranged(layout);
  return { room: index, seats, setup, teardown };
}

/** Asks the domain's check which of some rooms take which sessions, and when. */
export class Offers {
  constructor(
    private readonly house: House,
    readonly rooms: readonly Room[],
    private readonly asking: Asking,
  ) {}

  async kindsOf({ needs, slots }: Programme, deadline: AbortSignal): Promise<Kind[]> {
    const combinations = this.rooms.length * needs.reduce((sum, need) => sum + need.slots.size, 0);
    if (combinations > MAX_COMBINATIONS) {
      const [asked, most] = [combinations, MAX_COMBINATIONS].map((count) => count.toLocaleString('en'));
      throw tooLarge(`That makes ${asked} combinations of a kind of session, a slot and a room. The most is ${most}.`);
    }
    const pace = pacing(deadline);
    const kinds: Kind[] = [];
    // Given enough seats, the check says the same to all sessions in one layout.
    const byLayout = new Map<LayoutName | undefined, Map<number, number[]>>();
    for (const need of needs) {
      const refused = byLayout.get(need.layout) ?? new Map<number, number[]>();
      byLayout.set(need.layout, refused);
      for (const slot of need.slots) {
        if (!refused.has(slot)) refused.set(slot, this.#refusing(need, slots[slot] as Period));
        await pace();
      }
      kinds.push({ offers: this.suiting(need), refused });
    }
    return kinds;
  }

  suiting({ size = 0, layout, amenities = [] }: Need): Offer[] {
    const isEquipped = withAmenities(amenities);
    return this.rooms.flatMap((room, index) => {
      return seatsIn(room, layout) >= size && isEquipped(room) ? [offerOf(this.house, room, index, layout)] : [];
    });
  }

  /** As for a part of an event, which cannot wait for approval. */
  breachIn({ id: roomId }: Room, { layout }: Need, { start, end }: Period): Breach | undefined {
    const { house, asking } = this;
    if (house.rulesIn(roomId).policy.approval && asking.standing !== 'manager') return { reason: 'needs-approval' };
    return checkClaim(house, { roomId, start, end, layout }, asking).breach;
  }

  #refusing(need: Need, slot: Period): number[] {
    const refusing: number[] = [];
    for (const [index, room] of this.rooms.entries()) if (this.breachIn(room, need, slot)) refusing.push(index);
    return refusing;
  }
}
