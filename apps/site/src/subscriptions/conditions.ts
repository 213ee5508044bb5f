import type { Filter, Interest, Topic } from '@roomlog/contracts';
import { compile, type Conditions } from '@roomlog/matching';

const FIELDS = { hotel: 'hotelId', 'room-type': 'typeId', room: 'roomId', booking: 'bookingId' } as const;

function filterOf(topic: Topic, userId: string): Filter {
  return topic.kind === 'mine' ? { userId } : { [FIELDS[topic.kind]]: topic.id };
}

/** The filters of a pattern's steps, in order. */
export function stepsOf(pattern: Interest['pattern']): Filter[] {
  if (!pattern) return [];
  return pattern.kind === 'times' ? [pattern.of] : [pattern.first, pattern.second];
}

/** One for a plain subscription or for `times`, and otherwise those of the first and the second step. */
export function conditionsOf({ topic, filter, pattern }: Interest, userId: string): Conditions[] {
  const parts = pattern ? stepsOf(pattern) : [undefined];
  return parts.map((part) => compile(topic && filterOf(topic, userId), filter, part));
}
