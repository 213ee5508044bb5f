import type { Breach, Equipment, Period } from '@roomlog/contracts';
import type { Entry } from '../booking/calendar.js';
import { takesMore, type Claim, type House, type Own } from '../booking/claim.js';
import { takesRoom } from '../booking/status.js';

const countIn = (equipment: Equipment | undefined, id: string): number =>
  equipment?.find((item) => item.id === id)?.count ?? 0;

/** The most of an item that is out at any one moment of the period. */
export function peakUse(entries: readonly Entry[], id: string, during: Period): number {
  const changes = entries.flatMap(({ start, end, equipment }): [number, number][] => {
    const count = countIn(equipment, id);
    return count > 0 && start < during.end && end > during.start
      ? [
          [start, count],
          [end, -count],
        ]
      : [];
  });
  let [out, peak] = [0, 0];
  // What comes back at an instant can go out again at it.
  for (const [, change] of changes.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]))
    peak = Math.max(peak, (out += change));
  return peak;
}

/** A booking keeps what it has when the stock is cut. */
export function equipmentShort(house: House, claim: Claim, old: Own | undefined): Breach | undefined {
  if (!claim.equipment?.length) return undefined;
  const { stock, settings } = house.rulesIn(claim.roomId);
  const others = house.survey({ hotelId: settings.hotelId }, claim).filter(({ id }) => id !== old?.id);
  const kept = old && takesRoom(old) && !takesMore(claim, old) ? old.equipment : undefined;
  for (const { id, count } of claim.equipment) {
    const free = Math.max(0, countIn(stock, id) - peakUse(others, id, claim));
    if (count > free && count > countIn(kept, id)) return { reason: 'equipment-short', id, free };
  }
  return undefined;
}
