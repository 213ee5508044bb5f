import { Anchor } from '@mantine/core';
import type { BookingView, EventView } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { StatusBadge } from '../history/labels.js';
import { layoutLabel } from '../rooms/layouts.js';
import { dayOf, formatDay, formatPeriodOn, wallTimeOf } from '../time/wall-clock.js';
import { Entry, Folds } from './Folds.js';
import type { Venues } from './venues.js';

export const peopleOf = ({ attendees }: { attendees?: number }): string | undefined =>
  attendees ? t('{{count}} people', { count: attendees, defaultValue_one: '{{count}} person' }) : undefined;

export function PartsByDay({ event, venues }: { event: EventView; venues: Venues }): ReactNode {
  // The site's order is by instant, which across zones is not the order on the clocks.
  const parts = event.parts.toSorted((a, b) => wallTimeOf(a.start).localeCompare(wallTimeOf(b.start)));
  const aboutOf = (part: BookingView): string =>
    [part.title !== event.title && part.title, part.layout && layoutLabel(part.layout), peopleOf(part)]
      .filter(Boolean)
      .join(' · ');
  return (
    <Folds
      items={parts}
      groupOf={({ start }) => dayOf(start)}
      headingOf={formatDay}
      countOf={(count) => t('{{count}} parts', { count, defaultValue_one: '{{count}} part' })}
    >
      {(part) => (
        <Entry key={part.id} when={formatPeriodOn(dayOf(part.start), part)} aside={<StatusBadge booking={part} />}>
          <Anchor inherit renderRoot={(props) => <Link to="/bookings/$id" params={{ id: part.id }} {...props} />}>
            <bdi>{venues.nameOf(part.roomId) || part.id}</bdi>
          </Anchor>
          <small dir="auto">{aboutOf(part)}</small>
        </Entry>
      )}
    </Folds>
  );
}
