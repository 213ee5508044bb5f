import type { Condition, Conditions, Value } from './conditions.js';
import { Facts } from './facts.js';
import type { Happening } from './happening.js';

export function startsWith(value: Value, prefix: string): boolean {
  return typeof value === 'string' && value.startsWith(prefix);
}

function holds(condition: Condition, facts: Facts): boolean {
  switch (condition.kind) {
    case 'among':
      return facts.values(condition.field).some((value) => condition.values.has(value));
    case 'except':
      return !facts.values(condition.field).some((value) => condition.values.has(value));
    case 'prefix':
      return facts.values(condition.field).some((value) => startsWith(value, condition.prefix));
    case 'range': {
      const number = facts.number(condition.field);
      return condition.min <= number && number <= condition.max;
    }
    case 'overlap': {
      const { start, end } = condition;
      return facts.periods.some(
        (period) => facts.by(end.clock, period.start) < end.at && facts.by(start.clock, period.end) > start.at,
      );
    }
  }
}

export function meets({ all }: Conditions, facts: Facts): boolean {
  return all !== undefined && all.every((condition) => holds(condition, facts));
}

/** It does not ask who is looking: see `sightNeeded`. */
export function matches(conditions: Conditions, happening: Happening): boolean {
  return meets(conditions, new Facts(happening));
}
