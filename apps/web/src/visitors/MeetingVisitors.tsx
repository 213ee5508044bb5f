import { Button } from '@mantine/core';
import type { BookingView, Hotel } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { isOver } from '../history/labels.js';
import { stands } from '../history/next-steps.js';
import { Card } from '../shell/Card.js';
import { dayOf } from '../time/wall-clock.js';
import { ExpectDialog } from './ExpectDialog.js';
import { VisitRows } from './VisitRows.js';

export function MeetingVisitors({ booking, hotel }: { booking: BookingView; hotel: Hotel }): ReactNode {
  const occasion = { bookingId: booking.id };
  const { data: visits = [] } = useQuery(readAll('GET /visits', { query: occasion }));
  const [adding, setAdding] = useState(false);
  const mayAdd = stands(booking) && !isOver(booking);
  if (!mayAdd && visits.length === 0) return null;
  return (
    <Card
      title={t('Visitors')}
      note={visits.length === 0 && t('Each gets an invitation with a code for the reception.')}
      actions={
        mayAdd && (
          <Button variant="default" size="xs" onClick={() => setAdding(true)}>
            {t('Expect visitors')}
          </Button>
        )
      }
    >
      {visits.length > 0 && <VisitRows hotel={hotel} day={dayOf(booking.start)} visits={visits} />}
      {adding && <ExpectDialog hotelId={hotel.id} occasion={occasion} onClose={() => setAdding(false)} />}
    </Card>
  );
}
