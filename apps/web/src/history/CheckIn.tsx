import { Box, Button, type ButtonProps } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Errand } from '../offline/errand.js';
import { labelOf } from '../offline/label.js';
import { tell } from '../offline/tell.js';
import { useErrand } from '../offline/use-errand.js';
import { WaitingDialog } from '../offline/Waiting.js';
import { isQueued, useQueue } from '../queue/queue.js';
import classes from '../queue/queue.module.css';
import { Dialog } from '../shell/Dialog.js';
import { Failure } from '../shell/states.js';

interface Props extends ButtonProps {
  booking: BookingView;
  'aria-label'?: string;
}

/** It names no version: whoever stands at the desk has arrived, whatever a colleague has just changed. */
export function CheckIn({ booking, ...button }: Props): ReactNode {
  const { id } = booking;
  const { send, underWay, overdue, refusal, leave } = useErrand();
  const queued = useQueue().entries.some((entry) => entry.bookingId === id && isQueued(entry));

  function checkIn(): void {
    const label = labelOf(t('Check-in of booking {{id}}', { id }), booking);
    const errand: Errand = { route: 'POST /bookings/{id}/check-in', input: { id }, label };
    send(errand, (result) => result && tell(errand, result));
  }

  return (
    <>
      {queued ? (
        <Box mt={button.mt}>
          <span className={classes.tag}>{t('Check-in queued')}</span>
        </Box>
      ) : (
        <Button {...button} loading={underWay} onClick={checkIn}>
          {t('Check in')}
        </Button>
      )}
      {overdue && <WaitingDialog delivery={overdue} onClose={leave} />}
      {refusal && (
        <Dialog opened centered size={480} onClose={leave} title={t('Booking {{id}}', { id })}>
          <Failure error={refusal} />
          <Button variant="default" display="block" ml="auto" mt="sm" onClick={leave}>
            {t('Go back')}
          </Button>
        </Dialog>
      )}
    </>
  );
}
