import { Button, Stack } from '@mantine/core';
import type { Conference } from '@roomlog/contracts';
import { IconArrowLeft, IconLock } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { EventForm } from '../events/EventForm.js';
import { OtherWay } from '../events/OtherWay.js';
import { useEventBooking } from '../events/use-booking.js';
import { useVenues } from '../events/venues.js';
import { useHotel } from '../hotels/hotels.js';
import { LeavingGuard } from '../shell/LeavingGuard.js';
import { Page } from '../shell/Page.js';
import { Empty } from '../shell/states.js';
import { ZoneNote } from '../time/ZoneNote.js';
import { ConferenceForm } from './ConferenceForm.js';
import { Result } from './Result.js';
import { useConference } from './use-conference.js';

/** The result takes the place of the form, so the page and the keyboard start from its top. */
function arrive(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
  if (element) scrollTo(0, 0);
}

export function AllocationPage(): ReactNode {
  const hotel = useHotel();
  const run = useMutation({ mutationFn: (body: Conference) => api('POST /allocations', { body }) });
  const booking = useEventBooking(run.data?.parts ?? []);
  // A plan that may have been booked stays on screen, whatever hotel is chosen: trying again can only repeat it.
  const underWay = booking.busy || booking.inDoubt;
  const hotelId = (underWay && run.variables?.hotelId) || hotel.id;
  const venues = useVenues([{ hotelId }]);
  // An answer, even one that is still to come, is about the sessions as they were.
  const draft = useConference(hotel, venues.rooms, run.reset);
  const allocation = run.variables?.hotelId === hotelId ? run.data : undefined;

  const result = allocation && (
    <Stack>
      <Button
        ref={arrive}
        variant="default"
        mr="auto"
        leftSection={<IconArrowLeft size={16} />}
        disabled={underWay}
        onClick={run.reset}
      >
        {t('Back to the sessions')}
      </Button>
      <Result allocation={allocation} venues={venues} />
      {allocation.parts.length > 0 && <EventForm booking={booking} parts={allocation.parts} venues={venues} />}
    </Stack>
  );
  const form = (
    <ConferenceForm
      hotel={hotel}
      rooms={venues.rooms}
      draft={draft}
      busy={run.isPending}
      error={run.error}
      onAllocate={() => run.mutate(draft.conference())}
    />
  );
  return (
    <Page
      title={t('Allocate a conference')}
      note={<ZoneNote timeZone={(venues.hotels.find(({ id }) => id === hotelId) ?? hotel).timeZone} />}
      actions={<OtherWay to="/events" />}
    >
      {venues.allow('serve') ? (
        (result ?? form)
      ) : (
        <Empty icon={IconLock} title={t('Only the staff of {{name}} can allocate its rooms', { name: hotel.name })} />
      )}
      {draft.sessions.length > 0 && (
        <LeavingGuard acrossHotels>{t('These sessions have not been booked, and will be lost.')}</LeavingGuard>
      )}
    </Page>
  );
}
