import type { Occupancy, RollCallView } from '@roomlog/contracts';
import { t } from 'i18next';
import { dayOf, formatClock, formatMoment, formatPeriodOn } from '../time/wall-clock.js';

export interface Line {
  readonly id: string;
  readonly name: string;
  readonly details: readonly (string | false | null | undefined)[];
  readonly phone?: string;
}

export interface Group {
  readonly title: string;
  readonly note: string;
  readonly lines: readonly Line[];
}

/** From those who are surely there to those who may be. */
export function groupsOf({ at, visitors, desks, ownDesks, meetings }: RollCallView): Group[] {
  const since = (time: string): string => (dayOf(time) === dayOf(at) ? formatClock(time) : formatMoment(time));
  const booked = (each: Occupancy): Line['details'] => [
    each.floor,
    formatPeriodOn(dayOf(at), each),
    each.checkedIn && t('Checked in'),
  ];
  const groups: Group[] = [
    {
      title: t('Visitors'),
      note: t('Signed in, and not signed out.'),
      lines: visitors.map(({ id, visitor, host, room, floor, arrivedAt = at }) => ({
        // Someone who leaves and comes back is to be found again.
        id: `${id} ${arrivedAt}`,
        name: visitor?.name ?? t('An erased visitor'),
        details: [
          visitor?.company,
          host && t('Host: {{name}}', { name: host.name }),
          room,
          floor,
          t('Since {{time}}', { time: since(arrivedAt) }),
        ],
        phone: visitor?.phone,
      })),
    },
    {
      title: t('Meetings'),
      note: t('Running now, or within a quarter of an hour. Ask each organiser whether all are out.'),
      lines: meetings.map((each) => ({
        id: each.id,
        name: each.room,
        details: [
          each.name,
          each.title,
          each.attendees ? t('People: {{number}}', { number: each.attendees }) : t('No head count'),
          ...booked(each),
        ],
        phone: each.phone,
      })),
    },
    {
      title: t('Desks'),
      note: t('Booked for now.'),
      lines: desks.map((each) => ({
        id: each.id,
        name: each.name ?? each.room,
        details: [each.room, ...booked(each)],
        phone: each.phone,
      })),
    },
    {
      title: t('Assigned desks'),
      note: t('Roomlog cannot tell whether they are in.'),
      lines: ownDesks.map(({ id, name, room, floor }) => ({ id, name, details: [room, floor] })),
    },
  ];
  return groups.filter(({ lines }) => lines.length > 0);
}
