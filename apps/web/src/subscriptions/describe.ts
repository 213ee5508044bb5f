import type { Filter, Interest, Pattern, SubscriptionTerms, Topic, Vacancy } from '@roomlog/contracts';
import { t } from 'i18next';
import { asSentence } from '../admin/register/objections.js';
import { locale } from '../language.js';
import { formatDuration } from '../time/duration.js';
import { clauseOf, describeValue } from './clauses.js';
import { conditionsOf, type Condition } from './conditions.js';
import { describeSpan } from './filter-time.js';
import type { Names } from './names.js';

export { useNames, type Names } from './names.js';

const TOPIC_FIELDS = { hotel: 'hotelId', 'room-type': 'typeId', room: 'roomId', booking: 'bookingId' } as const;

function topicClauses(topic: Topic | undefined, names: Names): string[] {
  if (!topic) return [];
  if (topic.kind === 'mine') return [t('for my own bookings')];
  return [clauseOf({ field: TOPIC_FIELDS[topic.kind], operator: 'eq', value: topic.id }, names)];
}

const clausesOf = (conditions: Condition[], names: Names): string[] => conditions.map((each) => clauseOf(each, names));

const qualified = (what: string, clauses: string[]): string =>
  clauses.length > 0 ? t('{{what}} {{clauses}}', { what, clauses: clauses.join(', ') }) : what;

function describeStep(filter: Filter | undefined, names: Names, topic?: Topic): string {
  const conditions = conditionsOf(filter);
  const head = conditions.find(({ field, operator }) => ['type', 'step'].includes(field) && operator !== 'ne');
  const others = conditions.filter((each) => each !== head);
  const what = head ? describeValue(head, names) : t('anything that happens');
  return qualified(what, [...topicClauses(topic, names), ...clausesOf(others, names)]);
}

function describePattern(pattern: Pattern, names: Names): string {
  const time = formatDuration(pattern.withinMinutes);
  const same = pattern.per === 'room' ? t('in the same room') : t('for the same booking');
  if (pattern.kind === 'times') {
    const step = describeStep(pattern.of, names);
    return t('{{step}}, {{number}} times within {{time}} {{same}}', { step, number: pattern.count, time, same });
  }
  const [first, second] = [describeStep(pattern.first, names), describeStep(pattern.second, names)];
  return pattern.kind === 'then'
    ? t('{{first}}, followed within {{time}} by {{second}} {{same}}', { first, second, time, same })
    : t('{{first}}, not followed within {{time}} by {{second}} {{same}}', { first, second, time, same });
}

function describeVacancy(vacancy: Vacancy, names: Names): string {
  const { hotelId, roomId, typeId, layout, capacity, amenities = [] } = vacancy;
  const what = roomId ? t('{{room}} comes free', { room: names.room(roomId) }) : t('a room comes free');
  const clauses = [
    ...clausesOf(conditionsOf({ hotelId, layout }), names),
    typeId && t('of the type {{type}}', { type: names.type(typeId) }),
    capacity && t('for {{number}} or more', { number: capacity }),
    amenities.length > 0 && t('with {{amenities}}', { amenities: new Intl.ListFormat(locale).format(amenities) }),
    t('for {{period}}', { period: describeSpan(vacancy) }),
  ];
  return qualified(
    what,
    clauses.filter((each): each is string => Boolean(each)),
  );
}

/** Such as "A cancellation at Berlin, of a room for 50 or more, during 6–12 May 2031". */
export function describeSubscription({ topic, filter, pattern, vacancy }: Interest, names: Names): string {
  if (vacancy) return asSentence(describeVacancy(vacancy, names));
  if (!pattern) return asSentence(describeStep(filter, names, topic));
  const scope = [...topicClauses(topic, names), ...clausesOf(conditionsOf(filter), names)];
  return asSentence([describePattern(pattern, names), ...scope].join(', '));
}

function topicName(topic: Topic, names: Names): string {
  if (topic.kind === 'mine') return t('My own bookings');
  if (topic.kind === 'booking') return t('Booking {{id}}', { id: topic.id });
  return { hotel: names.hotel, room: names.room, 'room-type': names.type }[topic.kind](topic.id);
}

/** Short: its name, or else its pattern or its topic. */
export function subscriptionTitle({ name, topic, pattern, vacancy }: SubscriptionTerms, names: Names): string {
  if (name) return name;
  if (vacancy) return t('When a room is free');
  if (!pattern) return topic ? topicName(topic, names) : t('All hotels');
  const short = ({ type, step }: Filter): string => describeStep({ type, step }, names);
  if (pattern.kind === 'times')
    return asSentence(t('{{step}}, {{number}} times', { step: short(pattern.of), number: pattern.count }));
  const [first, second] = [short(pattern.first), short(pattern.second)];
  return asSentence(
    pattern.kind === 'then'
      ? t('{{first}}, then {{second}}', { first, second })
      : t('{{first}} without {{second}}', { first, second }),
  );
}
