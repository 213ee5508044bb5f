import type { Booking, BookingRequest, RequestOf } from '@roomlog/contracts';
import { blocks, limit, MINUTE, those, type ModelRoom, type Wish } from './model-room.js';

/** Any of the reasons is a right refusal. With none, `becomes` is true of the bookings that the request is for. */
export interface Verdict {
  readonly reasons: string[];
  readonly becomes?: Partial<Booking>[];
}

interface Case {
  readonly room: ModelRoom;
  readonly now: number;
  readonly actor: string;
  readonly standing: string;
  readonly overrides: boolean;
}

/** Undefined for what the model does not cover: writes to several occurrences, and changes other than a plain move. */
export function verdictOn(room: ModelRoom, request: BookingRequest, actor: string, now: number): Verdict | undefined {
  const standing = ('standing' in request && request.standing) || 'desk';
  const overrides =
    standing === 'manager' && (request.type === 'OpenDraft' || ('override' in request && request.override));
  const asked = { room, now, actor, standing, overrides: Boolean(overrides) };
  if (request.type === 'BookRoom') return onBooking(asked, request);
  if (request.type === 'OpenDraft') {
    const reasons = [...newClaim(asked, request), ...clash(asked, request, true)];
    return { reasons, becomes: [{ status: 'draft', holdUntil: now + 5 * MINUTE }] };
  }
  if (!('bookingId' in request)) return { reasons: [], becomes: [] };
  const old = room.bookings.find(({ id }) => id === request.bookingId);
  const isForSeveral = old?.seriesId && 'scope' in request && request.scope !== 'this';
  return old && old.end > now && !isForSeveral ? onStep(asked, old, request) : undefined;
}

function newClaim({ room, now, standing, overrides }: Case, wish: Wish, hadIt = false) {
  const flaws = those({
    'in-the-past': standing !== 'manager' && !hadIt && (wish.start < now - 15 * MINUTE || wish.end <= now),
    'layout-not-offered': wish.layout && !room.settings.layouts?.[wish.layout],
  });
  const barred = those({ 'not-allowed-to-book': room.policy.bookableBy === 'desk' && standing === 'member' });
  return overrides ? flaws : [...flaws, ...barred, ...room.unfitness(wish), ...room.untimeliness(wish, now)];
}

function clash({ room, actor }: Case, wish: Wish, replacesDraft = false) {
  const rivals = room
    .rivalsOf(wish)
    .filter(({ status, bookedBy }) => !replacesDraft || status !== 'draft' || bookedBy !== actor);
  return those({ 'room-taken': rivals.length });
}

function entry(
  asked: Case,
  wish: Wish & { holdUntil?: number },
  broken: string[],
  taken: string[],
  waits = false,
): Verdict {
  const { start, end, holdUntil } = wish;
  const needsApproval = asked.room.policy.approval && asked.standing !== 'manager';
  const status = needsApproval ? 'requested' : taken.length > 0 ? 'waiting' : holdUntil ? 'held' : 'confirmed';
  const { cancellationMinutes, checkInMinutes } = asked.room.policy;
  const bites = [start - limit(cancellationMinutes), typeof checkInMinutes === 'number' ? start : Infinity];
  const overheld = those({ 'hold-too-long': asked.standing === 'member' && bites.some((at) => holdUntil! > at) });
  return { reasons: [...broken, ...overheld, ...(waits ? [] : taken)], becomes: [{ start, end, status }] };
}

function onBooking(asked: Case, request: RequestOf<'BookRoom'>): Verdict {
  const on = (wish: typeof request, waits?: boolean) =>
    entry(asked, wish, newClaim(asked, wish), clash(asked, wish, true), waits);
  if (!request.repeat) return on(request, request.waitlist);
  const dates = request.repeat.starts.map((start) =>
    on({ ...request, start, end: start + request.end - request.start }),
  );
  const becomes = dates.flatMap((date) => (date.reasons.length > 0 ? [] : date.becomes!));
  return { reasons: those({ 'series-blocked': becomes.length < (request.skipBlocked ? 1 : dates.length) }), becomes };
}

function onStep(
  asked: Case,
  old: Booking,
  request: Extract<BookingRequest, { bookingId: string }>,
): Verdict | undefined {
  const { room, now, standing, overrides } = asked;
  const { status, start, end } = old;
  const unlessIn = (wanted: string, verdict: Verdict) =>
    status === wanted ? verdict : { reasons: ['wrong-status', 'booking-cancelled', 'hold-expired'] };
  const unexcused = overrides ? [] : room.unexcused(old);
  const unmanaged = those({ 'needs-approval': standing !== 'manager' });
  const tooLate = those({
    'too-late-to-cancel': !overrides && status === 'confirmed' && start - now < limit(room.policy.cancellationMinutes),
  });
  const early = (from: number) => those({ 'too-early': now < from });
  switch (request.type) {
    case 'CancelBooking': {
      const isOpen = blocks(old) || status === 'waiting' || status === 'requested';
      return { reasons: tooLate, becomes: isOpen ? [{ status: 'cancelled' }] : [] };
    }
    case 'RestoreBooking': {
      const holdUntil = old.waitingSince || old.holdUntil! <= now ? undefined : old.holdUntil;
      return unlessIn(
        'cancelled',
        entry(asked, { ...old, holdUntil }, newClaim(asked, old, true), clash(asked, old), old.waits),
      );
    }
    case 'ConfirmHold':
      if (status === 'confirmed') return { reasons: [], becomes: [] };
      return unlessIn('held', { reasons: unexcused, becomes: [{ status: 'confirmed' }] });
    case 'ApproveRequest':
      return unlessIn(
        'requested',
        entry(asked, old, [...unmanaged, ...unexcused], clash(asked, old), old.waits || request.waitlist),
      );
    case 'DeclineRequest':
      return unlessIn('requested', { reasons: unmanaged, becomes: [{ status: 'declined' }] });
    case 'CheckIn':
      return unlessIn('confirmed', {
        reasons: early(start - 30 * MINUTE),
        becomes: old.checkedInAt ? [] : [{ checkedInAt: now }],
      });
    case 'EndEarly':
      return unlessIn('confirmed', { reasons: early(start), becomes: [{ end: Math.max(now, start + MINUTE) }] });
    case 'ReleaseNoShow': {
      const deadline = start + limit(room.policy.checkInMinutes);
      const spared =
        status !== 'confirmed' || old.paid || old.checkedInAt || !(deadline < end) || start < room.checkInSince;
      return { reasons: spared ? ['not-a-no-show'] : early(deadline), becomes: [{ status: 'no-show', end: deadline }] };
    }
    default: {
      const { start: to = start, end: until = end } = request.type === 'ChangeBooking' ? request : {};
      const isPlainMove = to !== start && (to < start || until > end) && !('repeat' in request || 'layout' in request);
      if (!isPlainMove || status !== 'confirmed' || room.older.includes(old.id) || start <= now) return undefined;
      const wish = { ...old, start: to, end: until };
      // It has the same people, in the same layout.
      const broken = newClaim(asked, wish).filter(
        (rule) => rule !== 'too-many-people' && rule !== 'layout-not-offered',
      );
      const givesUp = to > start || until < end ? tooLate : [];
      const reasons = [...broken, ...givesUp, ...clash(asked, wish), ...(room.policy.approval ? unmanaged : [])];
      return { reasons, becomes: [{ start: to, end: until, status }] };
    }
  }
}
