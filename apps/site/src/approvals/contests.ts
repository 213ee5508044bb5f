import type { Booking } from '@roomlog/contracts';
import type { RoomRules } from '@roomlog/domain';

/** Requests for one room that run into each other, directly or through a third. */
export interface Rivals {
  /** Of the first to need the room. */
  readonly id: string;
  start: number;
  end: number;
  /** With the buffers. */
  reaches: number;
  readonly rules: RoomRules;
  readonly requests: Booking[];
}

/** @param requests for one room */
export function rivalsAmong(requests: readonly Booking[], rules: RoomRules): Rivals[] {
  const from = ({ start, layout }: Booking): number => start - rules.arranged(layout).setup;
  const groups: Rivals[] = [];
  for (const request of requests.toSorted((a, b) => from(a) - from(b))) {
    const { id, start, end, layout } = request;
    const reaches = end + rules.arranged(layout).teardown;
    const last = groups.at(-1);
    if (last && from(request) < last.reaches) {
      last.requests.push(request);
      last.start = Math.min(last.start, start);
      last.end = Math.max(last.end, end);
      last.reaches = Math.max(last.reaches, reaches);
    } else {
      groups.push({ id, start, end, reaches, rules, requests: [request] });
    }
  }
  return groups;
}
