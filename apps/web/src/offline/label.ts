import { formatPeriod } from '../time/wall-clock.js';

export const labelOf = (what: string, period: { start: string; end: string }): string =>
  `${what}, ${formatPeriod(period)}`;
