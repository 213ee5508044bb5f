import type { Booking, BookingRequest, BookingStatus } from '@roomlog/contracts';
import { checkIn, releaseNoShow } from '../attendance/check-in.js';
import { endEarly, extend } from '../attendance/running.js';
import { confirm } from '../holds/holds.js';
import type { Step } from '../series/series.js';
import { approve, decline, restore } from './admission.js';
import { cancel, change } from './changes.js';
import { isOpen } from './status.js';
import type { Worksheet } from './worksheet.js';

export type StepRequest = Exclude<Extract<BookingRequest, { bookingId: string }>, { type: 'SwapRooms' }>;

const inStatus = (status: BookingStatus) => (booking: Booking) => booking.status === status;

/** One without `fits` is for a single occurrence. */
export function stepOf(sheet: Worksheet, request: StepRequest): Pick<Step, 'take'> & Partial<Step> {
  switch (request.type) {
    case 'ChangeBooking':
      return { take: (booking) => change(sheet, booking, request) };
    case 'CancelBooking':
      return { take: (booking) => cancel(sheet, booking), fits: isOpen };
    case 'RestoreBooking':
      return { take: (booking) => restore(sheet, booking), fits: wentTogether() };
    case 'ConfirmHold':
      return { take: (booking) => confirm(sheet, booking), fits: inStatus('held') };
    case 'ApproveRequest':
      return { take: (booking) => approve(sheet, booking, request.waitlist), fits: inStatus('requested') };
    case 'DeclineRequest':
      return { take: (booking) => decline(sheet, booking), fits: inStatus('requested') };
    case 'CheckIn':
      return { take: (booking) => checkIn(sheet, booking, request.arrivedAt) };
    case 'ExtendBooking':
      return { take: (booking) => extend(sheet, booking, request.minutes) };
    case 'EndEarly':
      return { take: (booking) => endEarly(sheet, booking) };
    case 'ReleaseNoShow':
      return { take: (booking) => releaseNoShow(sheet, booking) };
  }
}

/** Restoring undoes one cancellation: that of the occurrence that is named, or else the series' latest. */
function wentTogether(): Step['fits'] {
  let undone: number | undefined;
  return ({ cancelledIn }, { anchor, named, occurrences }) => {
    undone ??= (named && anchor.cancelledIn) || Math.max(...occurrences.map((each) => each.cancelledIn ?? 0));
    return cancelledIn === undone;
  };
}
