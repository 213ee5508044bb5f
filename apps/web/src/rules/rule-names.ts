import { t } from 'i18next';

/** A short label for the code of a refusal. */
export function ruleName(code: string): string {
  const names: Record<string, string> = {
    'room-taken': t('Room taken'),
    'not-allowed-to-book': t('Restricted room'),
    'too-late-to-cancel': t('Past the cancellation deadline'),
    'too-many-people': t('Too many people'),
    'too-short': t('Too short'),
    'too-long': t('Too long'),
    'longer-than-allowed': t('Too long'),
    'too-little-notice': t('Too little notice'),
    'too-far-ahead': t('Too far ahead'),
    closed: t('Closed'),
    'outside-opening-hours': t('Outside opening hours'),
    'layout-not-offered': t('Layout not offered'),
    'in-the-past': t('In the past'),
    'time-does-not-exist': t('Skipped by the clocks'),
    'needs-approval': t('Needs approval'),
    'hold-expired': t('Hold expired'),
    'hold-too-long': t('Held too long'),
    'hold-in-the-past': t('Decision date has passed'),
    'wrong-status': t('Not in its present status'),
    'booking-cancelled': t('Cancelled'),
    'empty-period': t('Ends before it starts'),
    'waitlist-full': t('Waitlist full'),
    'room-retired': t('Out of service'),
    'series-overlaps-itself': t('The dates overlap'),
    'equipment-short': t('Not enough equipment'),
    'daily-limit': t('Over the daily limit'),
    'weekly-limit': t('Over the weekly limit'),
    'other-hotel': t('In another hotel'),
    'same-room': t('Already in that room'),
    'must-stay': t('Cannot be moved'),
    'do-not-move': t('Do not move'),
    'has-begun': t('Under way'),
    'as-important': t('Too important'),
    'no-room-free': t('No comparable room'),
    draft: t('Being booked'),
  };
  return names[code] ?? t('Not possible');
}
