import { eventOf, type BookedEvent, type Imprint } from '@roomlog/calendar';
import type { BookingView } from '@roomlog/contracts';
import { DAY } from '@roomlog/domain';
import { shortDay, spokenPeriod } from './spoken-time.js';

/** An event as one entry with its programme. An invitation has one UID, and sessions side by side fit no rule. */
export function programmeEvent(
  parts: readonly BookingView[],
  title: string | undefined,
  imprint: Imprint,
): BookedEvent[] {
  const sessions = parts.map((part) => eventOf(part, imprint));
  const [first] = sessions;
  if (!first) return [];
  const [start, end] = [Math.min(...sessions.map((each) => each.start)), Math.max(...sessions.map((each) => each.end))];
  const lines = parts.map((part) =>
    [spokenPeriod(part, shortDay), imprint.roomName(part.roomId), part.title !== title && part.title]
      .filter(Boolean)
      .join(' · '),
  );
  return [
    {
      ...first,
      start,
      end,
      title: title ?? first.title,
      location: [...new Set(sessions.map(({ location }) => location))].join(', '),
      description: lines.join('\n'),
      status: sessions.some(({ status }) => status === 'confirmed') ? 'confirmed' : first.status,
      private: sessions.some((each) => each.private),
      // Or it would block the nights, and any days between.
      transparent: end - start > DAY,
    },
  ];
}
