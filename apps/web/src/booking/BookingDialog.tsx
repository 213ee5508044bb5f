import { Box, Button, Group, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { keepPreviousData, useIsMutating, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { read } from '../api/queries.js';
import { useCutOffSince } from '../connection/cut-off.js';
import { useLiveBookings } from '../connection/live.js';
import { OpenFaults } from '../faults/OpenFaults.js';
import { useHotels } from '../hotels/hotels.js';
import { checkEmail } from '../mail/EmailField.js';
import type { Errand, Source } from '../offline/errand.js';
import { useKeptForm } from '../offline/use-kept-form.js';
import { Waiting } from '../offline/Waiting.js';
import { useRoomNames } from '../rooms/room-names.js';
import { useNeedsApproval } from '../rules/approval.js';
import { useUser } from '../session/session.js';
import { Dialog } from '../shell/Dialog.js';
import classes from './BookingDialog.module.css';
import { BookingFields } from './BookingFields.js';
import { CutOffNote } from './CutOffNote.js';
import { checkCustomerName, detailsOf, type Details } from './details.js';
import { Lockable } from './InDoubt.js';
import { InTheWay } from './InTheWay.js';
import { MakeWay } from './MakeWay.js';
import { questionOf } from './requests.js';
import { reveal } from './reveal.js';
import { AnyRoomSummary, ApprovalNote, RoomSummary } from './RoomSummary.js';
import { useDraft } from './use-draft.js';
import { usePreview } from './use-preview.js';
import { useSaving } from './use-saving.js';

type Props = Source &
  Pick<Errand, 'replaces'> & {
    /** What was typed when this form was last open. */
    typed?: Details;
    /** Its key on the device, if that is where it comes from. */
    keptAs?: string;
    onClose: () => void;
  };

/** The one form for booking a room, and for changing a booking. Whatever is refused, it keeps what was typed. */
export function BookingDialog({ onClose, typed, keptAs, replaces, ...given }: Props): ReactNode {
  const [source] = useState(given);
  const { draft, booking } = source;
  const initialValues = detailsOf(booking ?? draft);
  const form = useForm<Details>({
    initialValues: { ...initialValues, ...typed },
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

  const roomName = useRoomNames(hotel?.id);
  const saving = useSaving({
    source,
    replaces,
    roomName: (id) => (id === room?.id ? room.name : roomName(id) || id),
    onSaved(saved) {
      if (saved) booked(saved.roomId);
      onClose();
    },
  });
  const { busy, overdue } = saving;
  const inDoubt = overdue !== undefined;
  const cutOff = useCutOffSince() !== undefined;
  const [makingWay, setMakingWay] = useState(false);
  const writing = useIsMutating() > 0;
  // While a request of one's own may have gone through, it could be the one that holds the room.
  const underWay = busy || inDoubt || makingWay;
  useKeptForm({ ...source, typed: values }, underWay, keptAs);
  const hasSlot = roomId !== '' && start < end;
  const foresight = usePreview(questionOf(values, booking && initialValues), booking?.id, hasSlot, underWay);
  const { preview, refusal } = foresight;
  const keepsSlot = useUser().may('serve', hotel?.id) && !booking && !cutOff && hasSlot && !refusal?.problem.clash;
  const { keptUntil, booked } = useDraft(values, keepsSlot, underWay);
  const ruleNeeded = problemIn(saving.errorFor(values) ?? refusal)?.code === 'rule-needed';

  function actionLabel(): string {
    if (inDoubt) return t('Try now');
    if (booking) return saving.overtaken ? t('Save my changes on top') : t('Save changes');
    if (cutOff) return t('Queue the request');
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
            {room && <OpenFaults hotelId={room.hotelId} roomId={room.id} sections={room.sections} />}
            {cutOff && <CutOffNote isNew={!booking} />}
            {request && <ApprovalNote />}
            <Lockable locked={inDoubt}>
              <BookingFields {...{ form, booking, room, hotel, preview, ruleNeeded, keptUntil }} />
            </Lockable>
            {overdue && (
              <div ref={reveal}>
                <Waiting delivery={overdue} />
              </div>
            )}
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
                {inDoubt ? t('Close, and keep trying') : t('Discard')}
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
