import type { AuditEntry, AuditWinner } from '@roomlog/contracts';
import { t } from 'i18next';
import { locale } from '../language.js';
import { ruleName } from '../rules/rule-names.js';
import { nameOf } from '../session/people.js';
import { formatDuration } from '../time/duration.js';
import { formatDay } from '../time/wall-clock.js';

/** Background work keeps its own names. */
export function actionName(action: string): string {
  const names: Record<string, string> = {
    BookRoom: t('Book a room'),
    BookEvent: t('Book an event'),
    RelocateBookings: t('Relocate bookings'),
    SwapRooms: t('Swap rooms'),
    ChangeBooking: t('Change a booking'),
    CancelBooking: t('Cancel a booking'),
    ConfirmHold: t('Confirm a hold'),
    RestoreBooking: t('Restore a booking'),
    ApproveRequest: t('Approve a request'),
    DeclineRequest: t('Decline a request'),
    ExtendBooking: t('Extend a booking'),
    CheckIn: t('Check in'),
    EndEarly: t('End early'),
    ReleaseNoShow: t('Release a no-show'),
    OpenDraft: t('Open the booking form'),
    CloseDraft: t('Close the booking form'),
    NoteSource: t('Note an invitation or a link'),
    DraftClosed: t('Booking form closed'),
    BookingExpired: t('Expired'),
    SlotOffered: t('Offered, as the room became free'),
    OfferKeys: t('Set Roomlog up'),
    LogRestored: t('Restored from a backup'),
    CommandsExpired: t('Requests expired unread'),
    UnusableCommand: t('A request that could not be read'),
    CreateFirstAdmin: t('Add the first admin'),
    CreateUser: t('Add a user'),
    ChangeUser: t('Change a user'),
    RetireUser: t('Retire a user or revoke a key'),
    CreateApiKey: t('Make an API key'),
    ChoosePassword: t('Choose a password by a link'),
    EndSession: t('Sign out'),
    CreateHotel: t('Add a hotel'),
    ChangeHotel: t('Change a hotel'),
    RetireHotel: t('Retire a hotel'),
    CreateRoomType: t('Add a room type'),
    ChangeRoomType: t('Change a room type'),
    RetireRoomType: t('Retire a room type'),
    CreateRoom: t('Add a room'),
    ChangeRoom: t('Change a room'),
    RetireRoom: t('Retire a room'),
    AddRoomPhoto: t('Add a photo'),
    RemoveRoomPhoto: t('Remove a photo'),
    CreateFloor: t('Add a floor'),
    ChangeFloor: t('Change a floor'),
    SetFloorPlan: t('Upload a floor plan'),
    RemoveFloor: t('Remove a floor'),
    AddScreen: t('Add a screen'),
    PairScreen: t('Pair a screen'),
    RevokeScreen: t('Revoke a screen'),
    NoteSheetPrinted: t('Print a day sheet'),
    ListVisitor: t('List a visitor'),
    ChangeVisit: t('Change a visit'),
    CancelVisit: t('Cancel a visit'),
    SignVisitorIn: t('Sign a visitor in'),
    SignVisitorOut: t('Sign a visitor out'),
    ReportFault: t('Report a fault'),
    AssignFault: t('Assign a fault'),
    RateFault: t('Change how severe a fault is'),
    FixFault: t('Mark a fault as fixed'),
    ReopenFault: t('Reopen a fault'),
    SetFaultPhoto: t('Add a photo'),
    RemoveFaultPhoto: t('Remove a photo'),
    CreateFeed: t('Make a calendar feed'),
    RevokeFeed: t('Revoke a calendar feed'),
    Subscribe: t('Subscribe'),
    ChangeSubscription: t('Change a subscription'),
    SwitchChannel: t('Change a subscription'),
    RenewWebhookSecret: t("Renew a webhook's secret"),
    Unsubscribe: t('Unsubscribe'),
    SwitchLetters: t('Turn mail on or off'),
    SendAgain: t('Send notifications again'),
    EraseValues: t('Erase personal data'),
  };
  return names[action] ?? action;
}

export function outcomeName({ outcome, refusal = '' }: AuditEntry): string {
  if (outcome !== 'refused')
    return { accepted: t('Accepted'), pending: t('Pending'), duplicate: t('Repeated') }[outcome];
  const names: Record<string, string> = {
    'stale-version': t('Changed in the meantime'),
    'series-blocked': t('Some dates are not possible'),
    'parts-blocked': t('Some rooms are not possible'),
    'no-room-free': t('No room free'),
    'not-found': t('Not found'),
    'already-exists': t('Exists already'),
    'already-set-up': t('Done already'),
    'username-taken': t('Username taken'),
    'last-admin': t('The last admin'),
    'link-spent': t('The link no longer holds'),
    'takes-no-password': t('Signs in through the company'),
    'has-rooms': t('Still has rooms'),
    'has-future-bookings': t('Still has bookings'),
    'too-early': t('Too early'),
    'timed-out': t('Timed out'),
    retired: t('Out of service'),
    late: t('Arrived too late'),
  };
  const why = names[refusal] ?? ruleName(refusal);
  return t('Refused: {{why}}', { why: why === ruleName('') ? refusal : why });
}

/** To the second, as races are run in less. */
export const formatSecond = (time: string): string =>
  new Date(`${time.slice(0, 19)}Z`).toLocaleTimeString(locale, { timeZone: 'UTC' });

function formatLead(milliseconds: number): string {
  if (milliseconds < 60_000) return t('{{number}} ms', { number: milliseconds.toLocaleString(locale) });
  return formatDuration(Math.round(milliseconds / 60_000));
}

export function describeWinner({ actor, site, askedAt, byMilliseconds }: AuditWinner): string {
  const who = site
    ? t('{{name}} at {{site}}', { name: actor ? nameOf(actor) : t('Someone'), site })
    : t('The waitlist');
  const [lead, when] = [formatLead(Math.abs(byMilliseconds)), `${formatDay(askedAt)}, ${formatSecond(askedAt)}`];
  return byMilliseconds < 0
    ? t('{{who}} asked {{lead}} later, but reached the room first ({{when}})', { who, lead, when })
    : t('{{who}} was {{lead}} earlier ({{when}})', { who, lead, when });
}

export function describeErasure({ cause, values: count }: NonNullable<AuditEntry['erasure']>): string {
  const causes: Record<string, string> = {
    request: t('on request'),
    retention: t('as their time was up'),
    stray: t('as nothing used them'),
  };
  return t('{{count}} records erased, {{why}}', {
    count,
    why: causes[cause] ?? cause,
    defaultValue_one: '{{count}} record erased, {{why}}',
  });
}
