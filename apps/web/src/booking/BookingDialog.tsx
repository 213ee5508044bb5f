import { Box, Button, Checkbox, Group, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { BookingView } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { read } from '../api/queries.js';
import { useLiveBookings } from '../connection/live.js';
import { useHotels } from '../hotels/hotels.js';
import { useNeedsApproval } from '../rules/approval.js';
import { useUser } from '../session/session.js';
import { Dialog } from '../shell/Dialog.js';
import { PeriodFields } from '../time/PeriodFields.js';
import classes from './BookingDialog.module.css';
import { CustomerFields } from './CustomerFields.js';
import { detailsOf, questionOf, type Details, type Draft } from './details.js';
import { DraftNote } from './DraftNote.js';
import { Extras } from './Extras.js';
import { InDoubt } from './InDoubt.js';
import { InTheWay } from './InTheWay.js';
import { ApprovalNote, RoomSummary } from './RoomSummary.js';
import { NewSeries, SeriesChange } from './SeriesFields.js';
import { useDraft } from './use-draft.js';
import { usePreview } from './use-preview.js';
import { useSaving } from './use-saving.js';

type Props = ({ draft: Draft; booking?: undefined } | { booking: BookingView; draft?: undefined }) & {
  onClose: () => void;
};

/** The one form for booking a room, and for changing a booking. Whatever is refused, it keeps what was typed. */
export function BookingDialog({ onClose, ...source }: Props): ReactNode {
  const [{ draft, booking }] = useState(source);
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
  const { values } = form;
  const { roomId, start, end, extras } = values;

  const { data: room } = useQuery(read('GET /rooms/{id}', { id: roomId }));
  const { hotels, hotel: chosen } = useHotels();
  const hotel = hotels.find(({ id }) => id === room?.hotelId);
  useLiveBookings(hotel?.id, hotel !== undefined && hotel !== chosen);
  const request = useNeedsApproval(room) && !booking;

  const saving = useSaving(booking, (saved) => {
    booked(saved.roomId);
    onClose();
  });
  const { busy, inDoubt } = saving;
  // While a request of one's own may have gone through, it could be the one that holds the room.
  const underWay = busy || inDoubt;
  const foresight = usePreview(questionOf(values, booking && initialValues), booking?.id, start < end, underWay);
  const { preview, refusal } = foresight;
  const keepsSlot = useUser().may('serve', hotel?.id) && !booking && start < end && !refusal?.problem.clash;
  const { keptUntil, booked } = useDraft(values, keepsSlot, underWay);
  const ruleNeeded = problemIn(saving.errorFor(values) ?? refusal)?.code === 'rule-needed';

  function actionLabel(): string {
    if (inDoubt) return t('Try again');
    if (booking) return saving.overtaken ? t('Save my changes on top') : t('Save changes');
    if (request) return t('Send request');
    return extras.includes('hold') ? t('Hold the room') : t('Confirm booking');
  }

  return (
    <Dialog
      opened
      onClose={() => busy || onClose()}
      title={booking ? t('Change booking {{id}}', { id: booking.id }) : t('Book {{room}}', { room: room?.name ?? '' })}
    >
      <form className={classes.form} onSubmit={form.onSubmit((details) => saving.save(details))}>
        <Stack gap="sm">
          <Box mih={40}>{room && hotel && <RoomSummary room={room} hotel={hotel} named={Boolean(booking)} />}</Box>
          {request && <ApprovalNote />}
          <Stack component="fieldset" gap="sm" m={0} p={0} bd={0} miw={0} {...{ disabled: inDoubt }}>
            <PeriodFields
              value={{ start, end }}
              onChange={(period) => form.setValues(period)}
              note={keptUntil && hotel && <DraftNote keptUntil={keptUntil} timeZone={hotel.timeZone} />}
            />
            {(booking?.seriesId || booking?.series) && (
              <SeriesChange form={form} preview={preview} booking={booking} ruleNeeded={ruleNeeded} />
            )}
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
            {room && hotel && <Extras form={form} room={room} hotel={hotel} booking={booking} />}
            {!booking && extras.includes('repeat') && <NewSeries form={form} preview={preview} />}
          </Stack>
          {inDoubt && <InDoubt />}
          {!underWay && (
            <InTheWay form={form} isNew={!booking} hotelId={hotel?.id} saving={saving} foresight={foresight} />
          )}
          <Group className={classes.footer} gap="xs" justify="flex-end">
            <Button variant="default" disabled={busy} onClick={onClose}>
              {inDoubt ? t('Leave it') : t('Discard')}
            </Button>
            <Button type="submit" loading={busy}>
              {actionLabel()}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
