import { FILTER_FIELDS, SIGHTS } from '@roomlog/contracts';
import { wholeIdOf } from '@roomlog/domain';
import type { Among, Condition, Conditions, Except, Moment, Overlap, Prefix, Range, Value } from './conditions.js';
import { startsWith } from './matches.js';
import { isTime, leeway, spanOf } from './times.js';

/** What the narrower conditions say. */
type Known = readonly Condition[];

const excludes = (known: Known, value: Value): boolean =>
  known.some((fact) => fact.kind === 'except' && fact.values.has(value));

/** Whether the field is sure to have a value that passes. */
function hasListed(known: Known, passes: (value: Value) => boolean): boolean {
  return known.some(
    (fact) =>
      fact.kind === 'among' &&
      [...fact.values].every((value) => passes(value) || (fact.field === 'bookingId' && passes(wholeIdOf(`${value}`)))),
  );
}

function impliesAmong(known: Known, { values }: Among): boolean {
  const fills = ({ min, max }: Range): boolean => {
    let value = min;
    while (value <= max && (values.has(value) || excludes(known, value))) value++;
    return value > max;
  };
  return hasListed(known, (value) => values.has(value)) || known.some((fact) => fact.kind === 'range' && fills(fact));
}

function impliesExcept(known: Known, { field, values }: Except): boolean {
  const rulesOut = (fact: Condition, value: Value): boolean =>
    (fact.kind === 'among' && !fact.values.has(value)) ||
    (fact.kind === 'prefix' && !startsWith(value, fact.prefix)) ||
    (fact.kind === 'range' && (Number(value) < fact.min || Number(value) > fact.max));
  // To have one of several values says nothing of the others.
  const single = !('several' in FILTER_FIELDS[field]);
  return [...values].every(
    (value) => excludes(known, value) || (single && known.some((fact) => rulesOut(fact, value))),
  );
}

function impliesPrefix(known: Known, { prefix }: Prefix): boolean {
  return (
    hasListed(known, (value) => startsWith(value, prefix)) ||
    known.some((fact) => fact.kind === 'prefix' && fact.prefix.startsWith(prefix))
  );
}

function impliesRange(known: Known, { min, max }: Range, spans: readonly Pick<Range, 'min' | 'max'>[]): boolean {
  return (
    hasListed(known, (value) => min <= Number(value) && Number(value) <= max) ||
    spans.some((span) => min <= span.min && span.max <= max)
  );
}

const notAfter = (a: Moment, b: Moment): boolean => a.at + leeway(a.clock, b.clock) <= b.at;

function impliesOverlap(all: Known, { start, end }: Overlap): boolean {
  return (
    (spanOf(`${start.clock}-end`, all).min > start.at && spanOf(`${end.clock}-start`, all).max < end.at) ||
    all.some((fact) => fact.kind === 'overlap' && notAfter(start, fact.start) && notAfter(fact.end, end))
  );
}

function implies(all: Known, condition: Condition): boolean {
  const known = all.filter(({ field }) => field === condition.field);
  switch (condition.kind) {
    case 'among':
      return impliesAmong(known, condition);
    case 'except':
      return impliesExcept(known, condition);
    case 'prefix':
      return impliesPrefix(known, condition);
    case 'range': {
      const spans = isTime(condition.field)
        ? [spanOf(condition.field, all)]
        : known.filter((fact) => fact.kind === 'range');
      return impliesRange(known, condition, spans);
    }
    case 'overlap':
      return impliesOverlap(all, condition);
  }
}

/** If true, whatever matches `narrow` for a viewer matches `wide` for them. False can also mean that it cannot tell. */
export function covers(wide: Conditions, narrow: Conditions): boolean {
  const known = narrow.all;
  if (!known) return true;
  if (!wide.all || SIGHTS.indexOf(wide.sight) > SIGHTS.indexOf(narrow.sight)) return false;
  return wide.all.every((condition) => implies(known, condition));
}
