import { Button, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Alternative, BookingView } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { read } from '../api/queries.js';
import { useLiveBookings } from '../connection/live.js';
import { useHotels } from '../hotels/hotels.js';
import { Dialog } from '../shell/Dialog.js';
import { Failure } from '../shell/states.js';
import { PeriodFields } from '../time/PeriodFields.js';
import { wallTimeOf } from '../time/wall-clock.js';
import { ZoneNote } from '../time/ZoneNote.js';
import { CustomerFields } from './CustomerFields.js';
import { detailsOf, type Details, type Draft } from './details.js';
import { InDoubt } from './InDoubt.js';
import { Taken } from './Taken.js';
import { useSaving } from './use-saving.js';
import { seatsOf } from '../rooms/seats.js';

type Props = ({ draft: Draft; booking?: undefined } | { booking: BookingView; draft?: undefined }) & {
  onClose: () => void;
};

/** The one form for booking a room, and for changing a booking. Whatever is refused, it keeps what was typed. */
export function BookingDialog({ draft, booking, onClose }: Props): ReactNode {
  const initialValues = detailsOf(booking ?? draft);
  const form = useForm<Details>({
    initialValues,
    validate: {
      name: (name, { phone, idNumber }) =>
        !name.trim() && (phone + idNumber).trim() ? t("Add the customer's name") : null,
      // Over the hour that the clocks repeat, a booking as it stands can seem to end before it starts.
      end: (end, { start }) => (end <= start && (end !== initialValues.end || start !== initialValues.start)) || null,
    },
  });
  const { roomId, start, end } = form.values;
  const { save, busy, inDoubt, error } = useSaving(booking, onClose);
  const problem = problemIn(error);

  const { data: room } = useQuery(read('GET /rooms/{id}', { id: roomId }));
  const { hotels, hotel: chosen } = useHotels();
  const hotel = hotels.find(({ id }) => id === room?.hotelId);
  useLiveBookings(hotel?.id, hotel !== undefined && hotel !== chosen);

  const query = { roomId, start, end, bookingId: booking?.id };
  const { data: slot } = useQuery({
    ...read('GET /availability/slot', { query }),
    enabled: start < end && !busy,
    staleTime: 0,
    gcTime: 0,
  });
  // While a request of one's own may have gone through, it could be the one that holds the room.
  const clash = !busy && !inDoubt && slot?.clash;

  function choose(offer: Alternative): void {
    form.setValues({ roomId: offer.roomId, start: wallTimeOf(offer.start), end: wallTimeOf(offer.end) });
    // With their offsets, which tell the two apart in the hour that the clocks repeat.
    if (!form.validateField('name').hasError) save({ ...form.getValues(), start: offer.start, end: offer.end });
  }

  return (
    <Dialog
      opened
      onClose={() => busy || onClose()}
      title={booking ? t('Change booking {{id}}', { id: booking.id }) : t('Book {{room}}', { room: room?.name ?? '' })}
    >
      <form onSubmit={form.onSubmit(save)}>
        <Stack gap="sm">
          <Text size="sm" c="dimmed" mih={40}>
            {room && hotel && (
              <>
                {[booking && room.name, hotel.name, seatsOf(room)].filter(Boolean).join(' · ')}
                <br />
                <ZoneNote timeZone={hotel.timeZone} />
              </>
            )}
          </Text>
          <Stack component="fieldset" gap="sm" m={0} p={0} bd={0} miw={0} {...{ disabled: inDoubt }}>
            <PeriodFields value={{ start, end }} onChange={(period) => form.setValues(period)} />
            <CustomerFields form={form} />
            <TextInput
              label={t('Title')}
              placeholder={t('Meeting')}
              maxLength={500}
              autoComplete="off"
              {...form.getInputProps('title')}
            />
            <Checkbox
              label={t('Private: only front-desk staff see more than the time')}
              {...form.getInputProps('private', { type: 'checkbox' })}
            />
          </Stack>
          {clash && (
            <Taken
              clash={clash}
              start={start}
              onChoose={choose}
              alternatives={slot.alternatives.filter(({ kind }) => !booking || kind === 'other-time')}
            />
          )}
          {inDoubt ? <InDoubt /> : (problem?.code !== 'room-taken' || slot === undefined) && <Failure error={error} />}
          <Group justify="flex-end" mt="xs">
            <Button variant="default" disabled={busy} onClick={onClose}>
              {inDoubt ? t('Leave it') : t('Discard')}
            </Button>
            <Button type="submit" loading={busy}>
              {inDoubt
                ? t('Try again')
                : !booking
                  ? t('Confirm booking')
                  : problem?.version
                    ? t('Save my changes on top')
                    : t('Save changes')}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
