import type { FilterField, Operator } from '@roomlog/contracts';
import { t } from 'i18next';
import { locale } from '../language.js';
import { formatInHours } from '../time/duration.js';
import { kindOf, valuesIn, type Condition, type Single, type Span } from './conditions.js';
import { describeSpan, describeTime } from './filter-time.js';
import type { Names } from './names.js';
import { choicesOf } from './words.js';

function nameOf(field: FilterField, value: Single, names: Names): string {
  if (typeof value === 'number') return field === 'minutes' ? formatInHours(value) : value.toLocaleString(locale);
  const text = String(value);
  if (kindOf(field) === 'time') return describeTime(text);
  if (kindOf(field) === 'text') return t('“{{text}}”', { text });
  const lookups: Partial<Record<FilterField, (id: string) => string>> = {
    hotelId: names.hotel,
    roomId: names.room,
    typeId: names.type,
    userId: names.user,
  };
  return lookups[field]?.(text) ?? choicesOf(field)?.[text] ?? text;
}

function bounded(field: FilterField, operator: Operator, value: string): string {
  const bounds: Partial<Record<Operator, string>> =
    kindOf(field) === 'time'
      ? {
          lt: t('before {{value}}', { value }),
          lte: t('by {{value}}', { value }),
          gt: t('after {{value}}', { value }),
          gte: t('from {{value}}', { value }),
        }
      : {
          lt: t('less than {{value}}', { value }),
          lte: t('up to {{value}}', { value }),
          gt: t('more than {{value}}', { value }),
          gte: t('{{value}} or more', { value }),
        };
  return bounds[operator] ?? value;
}

/** Such as "50 or more", or "Fuji or Hakone". */
export function describeValue({ field, operator, value }: Condition, names: Names): string {
  if (operator === 'overlaps') return describeSpan(value as Span);
  if (operator === 'prefix') return t('“{{text}}…”', { text: value });
  const each = valuesIn(value).map((one) => nameOf(field, one, names));
  return bounded(field, operator, new Intl.ListFormat(locale, { type: 'disjunction' }).format(each));
}

/** A condition, as part of a sentence about a step. */
export function clauseOf(condition: Condition, names: Names): string {
  const value = describeValue(condition, names);
  const clauses: Record<FilterField, string> = {
    type: t('being {{value}}', { value }),
    step: t('being {{value}}', { value }),
    status: t('with the status {{value}}', { value }),
    hotelId: t('at {{value}}', { value }),
    roomId: t('in {{value}}', { value }),
    typeId: t('in a room of the type {{value}}', { value }),
    capacity: t('of a room for {{value}}', { value }),
    bookingId: t('for booking {{value}}', { value }),
    start: t('starting {{value}}', { value }),
    end: t('ending {{value}}', { value }),
    time: t('during {{value}}', { value }),
    minutes: t('lasting {{value}}', { value }),
    private: condition.value ? t('marked private') : t('not marked private'),
    site: t('done at the site {{value}}', { value }),
    title: t('titled {{value}}', { value }),
    userId: t('booked by or for {{value}}', { value }),
    layout: t('in the layout {{value}}', { value }),
    attendees: t('with a head count of {{value}}', { value }),
    customer: t('for the customer {{value}}', { value }),
    paid: condition.value ? t('for a paid function') : t('not for a paid function'),
    importance: t('of the importance {{value}}', { value }),
  };
  const clause = clauses[condition.field];
  return condition.operator === 'ne' ? t('not {{clause}}', { clause }) : clause;
}
