import { clashOf, type Claim, type House } from '@roomlog/domain';

/** The house as it would be if these bookings were gone. */
export function without(house: House, gone: ReadonlySet<string>): House {
  return {
    ...house,
    occupancyOf: (roomId, around) => {
      const occupancy = house.occupancyOf(roomId, around);
      return {
        last: (startingBefore, endingAfter) => {
          let entry = occupancy.last(startingBefore, endingAfter);
          while (entry && gone.has(entry.id)) entry = occupancy.last(entry.start, endingAfter);
          return entry;
        },
      };
    },
  };
}

/** The ids of the bookings that a claim runs into, or of the last `most` of them. */
export function inTheWayOf(house: House, claim: Claim, most: number): string[] {
  const found = new Set<string>();
  const rest = without(house, found);
  for (let clash = clashOf(rest, claim); clash && found.size < most; clash = clashOf(rest, claim))
    found.add(clash.other.id);
  return [...found];
}
