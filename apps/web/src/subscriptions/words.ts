import { IMPORTANCES, type BookingStep, type Channel, type FilterField, type NoticeType } from '@roomlog/contracts';
import { t } from 'i18next';
import { layoutLabels } from '../rooms/layouts.js';
import { importanceLabel } from '../rules/importance.js';

export function channelLabel(channel: Channel): string {
  return { inbox: t('Inbox'), mail: t('Mail'), webhook: t('Webhook') }[channel];
}

// Subscriptions pass over the drafts of booking forms, so those have no words here.

function happenings(): Partial<Record<NoticeType, string>> {
  return {
    'booking.confirmed': t('a confirmed booking'),
    'booking.changed': t('a change'),
    'booking.cancelled': t('a cancellation'),
    'booking.no-show': t('a no-show'),
    'booking.held': t('a hold or an offer'),
    'booking.requested': t('a request for approval'),
    'booking.waiting': t('a place on the waitlist'),
    'booking.declined': t('a declined request'),
    'booking.expired': t('an expiry'),
  };
}

function steps(): Partial<Record<BookingStep, string>> {
  return {
    RoomBooked: t('a new booking'),
    RoomHeld: t('a new hold'),
    ApprovalRequested: t('a new request'),
    WaitlistJoined: t('a new place on the waitlist'),
    BookingChanged: t('a change of time, room or details'),
    BookingCancelled: t('a cancellation'),
    BookingRestored: t('a restored booking'),
    BookingExpired: t('an expiry'),
    HoldConfirmed: t('a confirmed hold'),
    SlotOffered: t('an offer to the waitlist'),
    RequestApproved: t('an approval'),
    RequestDeclined: t('a declined request'),
    CheckedIn: t('a check-in'),
    BookingExtended: t('an extension'),
    EndedEarly: t('an early end'),
    NoShowReleased: t('a no-show'),
    Relocated: t('a relocation'),
  };
}

function statuses(): Record<string, string> {
  return {
    confirmed: t('Confirmed'),
    held: t('Held'),
    requested: t('Awaiting approval'),
    waiting: t('On the waitlist'),
    'no-show': t('No-show'),
    cancelled: t('Cancelled'),
    declined: t('Declined'),
    expired: t('Expired'),
  };
}

/** The words for each value of a field that has a fixed set of them. */
export function choicesOf(field: FilterField): Record<string, string> | undefined {
  const choices: Partial<Record<FilterField, () => Record<string, string>>> = {
    type: happenings,
    step: steps,
    status: statuses,
    layout: layoutLabels,
    importance: () => Object.fromEntries(IMPORTANCES.map((each) => [each, importanceLabel(each)])),
  };
  return choices[field]?.();
}
