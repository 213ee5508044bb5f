import type { EventView } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { useLiveBookings } from '../connection/live.js';
import { ExportMenu } from '../exports/ExportMenu.js';
import classes from '../history/booking.module.css';
import { STATUSES } from '../history/filters.js';
import { StatusBadge } from '../history/labels.js';
import { stands } from '../history/next-steps.js';
import { NotLoaded } from '../history/NotLoaded.js';
import { useHotel } from '../hotels/hotels.js';
import { Card } from '../shell/Card.js';
import { Page } from '../shell/Page.js';
import { WatchButton } from '../subscriptions/WatchButton.js';
import { useNow } from '../time/now.js';
import { ZoneNote } from '../time/ZoneNote.js';
import { EventActions } from './EventActions.js';
import { EventFacts } from './EventFacts.js';
import { PartsByDay } from './PartsByDay.js';
import { eventRoute } from './routes.js';
import { spanOf } from './standing.js';
import { useVenues } from './venues.js';

export function EventPage(): ReactNode {
  const { id } = eventRoute.useParams();
  // Under this key, it is read again whenever a booking changes.
  const query = useQuery({ ...read('GET /events/{id}', { id }), queryKey: ['GET /bookings', 'event', id] });
  if (query.data) return <Event key={id} event={query.data} />;
  return (
    <NotLoaded title={t('Event {{id}}', { id })} unknown={t('No event has this confirmation number')} query={query} />
  );
}

function Event({ event }: { event: EventView }): ReactNode {
  const { id, status, parts } = event;
  const venues = useVenues(parts);
  const chosen = useHotel();
  const elsewhere = parts.some(({ hotelId }) => hotelId !== chosen.id);
  useLiveBookings(undefined, elsewhere);
  // What is offered changes by the minute.
  useNow(chosen.timeZone);
  const [hotel, another] = venues.hotels;

  const note = (
    <span className={classes.note}>
      <StatusBadge booking={{ status, ...spanOf(event) }} />
      <span>
        {t('Event')} <strong>{id}</strong>
      </span>
    </span>
  );
  return (
    <div className={classes.page}>
      <Page
        title={event.title ?? (event.parts.some(({ erased }) => erased) ? t('Erased event') : t('Private event'))}
        note={note}
        actions={
          <>
            <EventActions event={event} venues={venues} />
            <ExportMenu
              path="/exports/bookings"
              query={{ eventId: id, status: parts.some(stands) ? STATUSES.current : 'all' }}
              about={t('Its rooms and times')}
            />
            <WatchButton topic={{ kind: 'booking', id }} label={t('this event')} />
          </>
        }
      >
        <div className={classes.columns}>
          <Card title={t('Rooms and times')} note={<ZoneNote timeZone={another ? undefined : hotel?.timeZone} />}>
            <PartsByDay event={event} venues={venues} />
          </Card>
          <Card title={t('Details')}>
            <EventFacts event={event} venues={venues} />
          </Card>
        </div>
      </Page>
    </div>
  );
}
