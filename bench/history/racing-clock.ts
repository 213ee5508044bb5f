import { DAY } from '@roomlog/domain';

/** Real logs are not made in a minute, and so their snapshots hold few command ids. This process's clock races through last week. */
export function raceTheClock(): void {
  const lastWeek = Date.now() - 7 * DAY;
  Date.now = () => lastWeek + Math.floor(100 * performance.now());
}
