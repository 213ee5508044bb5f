import { OPERATORS, type FilterField, type Operator } from '@roomlog/contracts';
import type { Day } from '../../time/wall-clock.js';
import { kindOf, takesSeveral, valuesIn, type Condition } from '../conditions.js';
import { nextWeek } from './presets.js';

/** A new row, with the operator that is most often meant. */
export function rowFor(field: FilterField, today: Day): Condition {
  switch (kindOf(field)) {
    case 'number':
      return { field, operator: 'gte', value: '' };
    case 'time':
      return { field, operator: field === 'start' ? 'gte' : 'lte', value: today };
    case 'period':
      return { field, operator: 'overlaps', value: nextWeek(today) };
    case 'flag':
      return { field, operator: 'eq', value: true };
    default:
      return { field, operator: OPERATORS[kindOf(field)][0], value: '' };
  }
}

/** It keeps as much of its value as the operator takes. */
export function withOperator({ field, value }: Condition, operator: Operator): Condition {
  const values = valuesIn(value).filter((each) => each !== '');
  return { field, operator, value: takesSeveral(operator) ? values : (values[0] ?? '') };
}
