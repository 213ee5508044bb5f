import { Button, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Alternative, BookingView } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { problemIn, Unreachable } from '../api/problem.js';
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
import { Taken } from './Taken.js';
import { useSaving } from './use-saving.js';

type Props = ({ draft: Draft; booking?: undefined } | { booking: BookingView; draft?: undefined }) & {
  onClose: () => void;
};

/** The one form for booking a room, and for changing a booking. Whatever is refused, it keeps what was typed. */
export function BookingDialog({ draft, booking, onClose }: Props): ReactNode {
  const form = useForm<Details>({
    initialValues: detailsOf(booking ?? draft),
    validate: {
      name: (name, { phone, idNumber }) =>
        !name.trim() && (phone + idNumber).trim() ? t("Add the customer's name") : null,
      end: (end, { start }) => end <= start || null,
    },
  });
  const { roomId, start, end } = form.values;
  const { save, busy, error } = useSaving(booking, onClose);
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
  const clash = !busy && !(error instanceof Unreachable) && slot?.clash;

  function choose(alternative: Alternative): void {
    const moved = {
      roomId: alternative.roomId,
      start: wallTimeOf(alternative.start),
      end: wallTimeOf(alternative.end),
    };
    form.setValues(moved);
    if (!form.validate().hasErrors) save({ ...form.getValues(), ...moved });
  }

  return (
    <Dialog
      opened
      onClose={onClose}
      title={booking ? t('Change booking {{id}}', { id: booking.id }) : t('Book {{room}}', { room: room?.name ?? '' })}
    >
      <form onSubmit={form.onSubmit(save)}>
        <Stack gap="sm">
          <Text size="sm" c="dimmed" mih={40}>
            {room && hotel && (
              <>
                {[
                  booking && room.name,
                  hotel.name,
                  t('{{count}} seats', { count: room.capacity, defaultValue_one: '{{count}} seat' }),
                ]
                  .filter(Boolean)
                  .join(' · ')}
                <br />
                <ZoneNote timeZone={hotel.timeZone} />
              </>
            )}
          </Text>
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
          {clash && (
            <Taken
              clash={clash}
              start={start}
              onChoose={choose}
              alternatives={slot.alternatives.filter(({ kind }) => !booking || kind === 'other-time')}
            />
          )}
          {problem?.code !== 'room-taken' && <Failure error={error} />}
          <Group justify="flex-end" mt="xs">
            <Button variant="default" onClick={onClose}>
              {t('Discard')}
            </Button>
            <Button type="submit" loading={busy}>
              {!booking ? t('Confirm booking') : problem?.version ? t('Save my changes on top') : t('Save changes')}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
