import type { BookingNotice, BookingStep, Hotel } from '@roomlog/contracts';
import { t } from 'i18next';
import { describeEquipment } from '../hotels/equipment.js';
import { layoutLabel } from '../rooms/layouts.js';
import { importanceLabel } from '../rules/importance.js';
import { ruleName } from '../rules/rule-names.js';
import { nameOf } from '../session/people.js';
import { formatMoment, formatPeriod } from '../time/wall-clock.js';
import { isHidden, statusOf, titleOf } from './labels.js';

/** What puts names to a step's ids. */
interface Premises {
  readonly hotel: Hotel | undefined;
  readonly roomName: (roomId: string) => string;
}

export function headingOf({ step, actor }: BookingNotice, before: BookingNotice | undefined): string {
  const name = actor ? nameOf(actor) : t('the system');
  const headings: Record<BookingStep, string> = {
    RoomBooked: t('Booked by {{name}}', { name }),
    RoomHeld: t('Held by {{name}}', { name }),
    ApprovalRequested: t('Requested by {{name}}', { name }),
    WaitlistJoined: t('Put on the waitlist by {{name}}', { name }),
    DraftOpened: t('Booking form opened by {{name}}', { name }),
    BookingChanged: t('Changed by {{name}}', { name }),
    BookingCancelled: t('Cancelled by {{name}}', { name }),
    BookingRestored: t('Restored by {{name}}', { name }),
    BookingExpired: expiryOf(before),
    HoldConfirmed: before?.offered ? t('Offer accepted by {{name}}', { name }) : t('Confirmed by {{name}}', { name }),
    SlotOffered: t('Offered, as the room became free'),
    RequestApproved: t('Approved by {{name}}', { name }),
    RequestDeclined: t('Declined by {{name}}', { name }),
    CheckedIn: t('Checked in by {{name}}', { name }),
    BookingExtended: t('Extended by {{name}}', { name }),
    EndedEarly: t('Ended early by {{name}}', { name }),
    NoShowReleased: t('Released, as nobody checked in'),
    DraftClosed: t('Booking form closed'),
    Relocated: t('Relocated by {{name}}', { name }),
  };
  return headings[step];
}

/** The history's words, but where those need the step before, or would put a hidden person's deed down to the system. */
export function deedOf(notice: BookingNotice): string {
  const { step, type, status, actor } = notice;
  if (step === 'BookingExpired') return statusOf(notice);
  if (actor || !isHidden(notice)) return headingOf(notice, undefined);
  if (type === 'booking.changed') return t('Changed');
  return status === 'confirmed' ? t('Booked') : statusOf(notice);
}

function expiryOf(before: BookingNotice | undefined): string {
  if (before?.status === 'waiting') return t('Expired, as the room did not become free');
  if (before?.status === 'requested') return t('Expired, as nobody approved it in time');
  return t('Expired, as nobody confirmed it in time');
}

function newTimeOf(step: BookingNotice, before: BookingNotice | undefined): string | false {
  const period = formatPeriod(step);
  if (!before) return t('For {{period}}', { period });
  if (step.start === before.start && step.end === before.end) return false;
  return step.step === 'BookingChanged' ? t('Moved to {{period}}', { period }) : t('Now {{period}}', { period });
}

export function newRoomOf({ was, roomId }: BookingNotice, roomName: Premises['roomName']): string | undefined {
  return was?.roomId && t('Moved from {{was}} to {{room}}', { was: roomName(was.roomId), room: roomName(roomId) });
}

function newFieldsOf(step: BookingNotice, before: BookingNotice, hotel: Hotel | undefined): (string | false)[] {
  const differs = (field: keyof BookingNotice): boolean =>
    JSON.stringify(step[field]) !== JSON.stringify(before[field]);
  const { customer, note, layout, attendees, bookedFor } = step;
  const equipment = describeEquipment(step.equipment, hotel);
  const importance = importanceLabel(step.importance);
  const renamed = customer?.name !== before.customer?.name;
  return [
    differs('title') &&
      t('Title changed from “{{was}}” to “{{title}}”', { was: titleOf(before), title: titleOf(step) }),
    renamed && (customer ? t('Customer set to {{name}}', { name: customer.name }) : t('Customer removed')),
    !renamed && differs('customer') && t("Customer's details changed"),
    differs('catering') && t('Catering changed'),
    differs('note') && (note ? t('Note changed') : t('Note removed')),
    differs('layout') &&
      (layout ? t('Layout set to {{layout}}', { layout: layoutLabel(layout) }) : t('Layout removed')),
    differs('attendees') &&
      (attendees ? t('People set to {{number}}', { number: attendees }) : t('Number of people removed')),
    differs('bookedFor') &&
      (bookedFor ? t('Now for {{name}}', { name: nameOf(bookedFor) }) : t('No longer for a colleague')),
    !step.paid !== !before.paid && (step.paid ? t('Marked as a paid function') : t('No longer a paid function')),
    differs('equipment') && (equipment ? t('Equipment set to {{equipment}}', { equipment }) : t('Equipment removed')),
    importance !== importanceLabel(before.importance) && t('Importance set to {{importance}}', { importance }),
    !step.doNotMove !== !before.doNotMove && (step.doNotMove ? t('Marked “Do not move”') : t('May be relocated again')),
    differs('private') && (step.private ? t('Made private') : t('No longer private')),
  ];
}

/** What a step did, beyond what its heading says. */
export function detailsOf(step: BookingNotice, before: BookingNotice | undefined, premises: Premises): string[] {
  const { status, holdUntil, overrode = [], reason } = step;
  const became = before !== undefined && step.step !== 'WaitlistJoined' && status !== before.status;
  const newHold = status === 'held' && (before?.status !== status || before.holdUntil !== holdUntil);
  return [
    newRoomOf(step, premises.roomName),
    newTimeOf(step, before),
    ...(before ? newFieldsOf(step, before, premises.hotel) : []),
    newHold && holdUntil && t('Held until {{time}}', { time: formatMoment(holdUntil) }),
    became && status === 'waiting' && t('Now on the waitlist'),
    became && status === 'requested' && t('Now awaiting approval'),
    overrode.length > 0 && t('Rules overridden: {{rules}}', { rules: overrode.map(ruleName).join(', ') }),
    reason && t('Reason: {{reason}}', { reason }),
  ].filter((line): line is string => Boolean(line));
}
