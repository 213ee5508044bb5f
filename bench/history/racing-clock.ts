import { DAY } from '@roomlog/domain';

const STEP = 5;

/**
 * Real logs are not made in a minute, and so their snapshots hold few command ids. This process's clock begins last week, and
 * moves on with each look at it, so that no command is late however busy the machine is. Gives a way to skip ahead.
 */
export function raceTheClock(): (milliseconds: number) => void {
  let now = Date.now() - 7 * DAY;
  Date.now = () => (now += STEP);
  return (milliseconds) => void (now += milliseconds);
}
