import { Box, Button, Group, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { BookingView } from '@roomlog/contracts';
import { keepPreviousData, useIsMutating, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { read } from '../api/queries.js';
import { useLiveBookings } from '../connection/live.js';
import { useHotels } from '../hotels/hotels.js';
import { checkEmail } from '../mail/EmailField.js';
import { useNeedsApproval } from '../rules/approval.js';
import { useUser } from '../session/session.js';
import { Dialog } from '../shell/Dialog.js';
import classes from './BookingDialog.module.css';
import { BookingFields } from './BookingFields.js';
import { checkCustomerName, detailsOf, type Details, type Draft } from './details.js';
import { InDoubt, Lockable } from './InDoubt.js';
import { InTheWay } from './InTheWay.js';
import { MakeWay } from './MakeWay.js';
import { questionOf } from './requests.js';
import { AnyRoomSummary, ApprovalNote, RoomSummary } from './RoomSummary.js';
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
      name: checkCustomerName,
      email: checkEmail,
      // Over the hour that the clocks repeat, a booking as it stands can seem to end before it starts.
      end: (end, { start }) => (end <= start && (end !== initialValues.end || start !== initialValues.start)) || null,
    },
  });
  const { values } = form;
  const { roomId, start, end, extras } = values;

  const { data: room } = useQuery({
    ...read('GET /rooms/{id}', { id: roomId }),
    enabled: roomId !== '',
    placeholderData: keepPreviousData,
  });
  const { hotels, hotel: chosen } = useHotels();
  const hotel = hotels.find(({ id }) => id === (room ?? draft?.anyOf)?.hotelId);
  useLiveBookings(hotel?.id, hotel !== undefined && hotel !== chosen);
  const request = useNeedsApproval(room) && !booking;

  const saving = useSaving(booking, draft?.anyOf, (saved) => {
    booked(saved.roomId);
    onClose();
  });
  const { busy, inDoubt } = saving;
  const [makingWay, setMakingWay] = useState(false);
  const writing = useIsMutating() > 0;
  // While a request of one's own may have gone through, it could be the one that holds the room.
  const underWay = busy || inDoubt || makingWay;
  const hasSlot = roomId !== '' && start < end;
  const foresight = usePreview(questionOf(values, booking && initialValues), booking?.id, hasSlot, underWay);
  const { preview, refusal } = foresight;
  const keepsSlot = useUser().may('serve', hotel?.id) && !booking && hasSlot && !refusal?.problem.clash;
  const { keptUntil, booked } = useDraft(values, keepsSlot, underWay);
  const ruleNeeded = problemIn(saving.errorFor(values) ?? refusal)?.code === 'rule-needed';

  function actionLabel(): string {
    if (inDoubt) return t('Try again');
    if (booking) return saving.overtaken ? t('Save my changes on top') : t('Save changes');
    if (request) return t('Send request');
    return extras.includes('hold') ? t('Hold the room') : t('Confirm booking');
  }

  function title(): string {
    if (booking) return t('Change booking {{id}}', { id: booking.id });
    if (makingWay) return t('Make way in {{room}}', { room: room?.name ?? '' });
    return roomId ? t('Book {{room}}', { room: room?.name ?? '' }) : t('Book the room that fits best');
  }

  return (
    <Dialog opened onClose={() => busy || writing || onClose()} title={title()}>
      {makingWay ? (
        <MakeWay details={values} onBack={() => setMakingWay(false)} onDone={onClose} />
      ) : (
        <form className={classes.form} onSubmit={form.onSubmit((details) => saving.save(details))}>
          <Stack gap="sm">
            <Box mih={40}>
              {hotel && (room ? <RoomSummary room={room} hotel={hotel} /> : <AnyRoomSummary hotel={hotel} />)}
            </Box>
            {request && <ApprovalNote />}
            <Lockable locked={inDoubt}>
              <BookingFields {...{ form, booking, room, hotel, preview, ruleNeeded, keptUntil }} />
            </Lockable>
            {inDoubt && <InDoubt />}
            {!underWay && (
              <InTheWay
                form={form}
                isNew={!booking}
                hotelId={hotel?.id}
                saving={saving}
                foresight={foresight}
                onMakeWay={() => setMakingWay(true)}
              />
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
      )}
    </Dialog>
  );
}
