import { invalid } from '../http/problem.js';

/** The last event that a subscriber saw, within the last decision that its position covers in a partition. */
export interface Mark {
  readonly partition: number;
  readonly index: number;
}

/** A position, and after an event also its mark. It means the same at every site. */
export function formatEventId(position: string, mark?: Mark): string {
  return mark ? `${position}:${mark.partition}.${mark.index}` : position;
}

export function parseEventId(id: string): { position: string; mark?: Mark } {
  const [, position, partition, index] = /^([^:]+)(?::(\d{1,4})\.(\d{1,6}))?$/.exec(id) ?? [];
  if (!position) throw invalid({ field: 'Last-Event-ID', message: 'must be sent exactly as it was received' });
  return { position, mark: index === undefined ? undefined : { partition: Number(partition), index: Number(index) } };
}
