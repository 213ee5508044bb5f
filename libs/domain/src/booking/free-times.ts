import type { Instant, Period, WallTime } from '@roomlog/contracts';
import { closedDuring, horizonOf, sectionsClosed } from '../policy/breaches.js';
import { DAY, instantNear, MINUTE } from '../time/wall-clock.js';
import type { Asking, Claim, House } from './claim.js';
import { clashOf } from './clash.js';
import { QUARTER_HOUR } from './nearest.js';

const roundedUp = (instant: Instant): Instant => Math.ceil(instant / QUARTER_HOUR) * QUARTER_HOUR;
const roundedDown = (instant: Instant): Instant => Math.floor(instant / QUARTER_HOUR) * QUARTER_HOUR;

/** The stretches of a day, in whole quarters of an hour, within which a new booking would find the room free and open. */
export function freeTimesOn(
  house: House,
  { roomId, layout }: Pick<Claim, 'roomId' | 'layout'>,
  midnight: WallTime,
  asking: Asking,
): Period[] {
  const rules = house.rulesIn(roomId);
  if (midnight >= horizonOf(rules, asking.now)) return [];
  const { noticeMinutes, shortestMinutes } = rules.policy;
  const shortest = shortestMinutes === 'none' ? 1 : shortestMinutes * MINUTE;
  const { setup, teardown } = rules.arranged(layout);

  function obstacleTo(claim: Claim): Period | undefined {
    const clash = clashOf(house, claim);
    if (clash) return { start: clash.start - teardown, end: clash.end + setup };
    return [...closedDuring(rules, claim), ...sectionsClosed(house, claim, asking)].find((each) => 'start' in each);
  }

  function freeBetween(start: Instant, end: Instant): Period[] {
    if (end - start < shortest) return [];
    const obstacle = obstacleTo({ roomId, layout, start, end });
    if (!obstacle) return [{ start, end }];
    // When the clocks go back, a closed time can lie beside the period that it bars. Each side must still get shorter.
    return [
      ...freeBetween(start, roundedDown(Math.min(obstacle.start, end - 1))),
      ...freeBetween(roundedUp(Math.max(obstacle.end, start + 1)), end),
    ];
  }

  const earliest = asking.now + (noticeMinutes === 'none' ? 0 : noticeMinutes * MINUTE);
  return freeBetween(
    roundedUp(Math.max(earliest, instantNear(midnight, rules.zone))),
    instantNear(midnight + DAY, rules.zone),
  );
}
