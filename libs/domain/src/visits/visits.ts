import type { FinalOutcome, Instant, RequestOf, Visit, VisitEvent, VisitRequest } from '@roomlog/contracts';
import { flawInLength } from '../booking/check.js';
import { accept, refuse, type Context } from '../outcome.js';
import { MINUTE } from '../time/wall-clock.js';

/** How long one who walks in is expected to stay. They are in the building until they sign out. */
const WALK_IN = 60 * MINUTE;

type Moment = Pick<Context, 'now' | 'actor' | 'value'>;

/** @param old the visit that the request names, if there is one */
export function decideVisit(old: Visit | undefined, request: VisitRequest, moment: Moment): FinalOutcome {
  const { visitId: id } = request;
  if (request.type === 'ListVisitor')
    return old ? refuse({ reason: 'already-exists', subject: 'visit', id }) : list(request, moment);
  if (old?.hotelId !== request.hotelId) return refuse({ reason: 'not-found', subject: 'visit', id });

  const { status, version } = old;
  const step = (type: VisitEvent['type'], isPossible: boolean, changes: Partial<Visit>): FinalOutcome =>
    isPossible
      ? accept({ type, visit: { ...old, ...changes, version: version + 1 } })
      : refuse({ reason: 'wrong-visit-status', status });
  switch (request.type) {
    case 'ChangeVisit': {
      const { ifVersion = version, hostId = old.hostId, period, replaces } = request;
      if (ifVersion !== version) return refuse({ reason: 'stale-version', version });
      const flaw = period && flawInLength(period);
      const value = replaces?.length ? moment.value : old.value;
      return flaw ? refuse(flaw) : step('VisitChanged', status !== 'cancelled', { hostId, ...period, value });
    }
    case 'CancelVisit':
      return step('VisitCancelled', status === 'expected', { status: 'cancelled' });
    case 'SignVisitorIn': {
      // A site that was cut off has let them in, whatever was decided meanwhile.
      const isPossible = status !== 'arrived' && (status !== 'cancelled' || request.at !== undefined);
      // A sign-in that waited must not bring back someone who has left since.
      return step('VisitorArrived', isPossible && (request.at ?? Infinity) >= (old.leftAt ?? 0), {
        status: 'arrived',
        arrivedAt: timeOf(request, moment),
        leftAt: undefined,
      });
    }
    case 'SignVisitorOut': {
      // A sign-out that waited must not take someone off the list who has come back since.
      const isPossible = status === 'arrived' && (request.at ?? Infinity) >= (old.arrivedAt ?? 0);
      return step('VisitorLeft', isPossible, { status: 'left', leftAt: timeOf(request, moment) });
    }
  }
}

const timeOf = ({ at = Infinity }: { at?: Instant }, { now }: Moment): Instant => Math.min(at, now);

function list(request: RequestOf<'ListVisitor'>, moment: Moment): FinalOutcome {
  const { visitId: id, hotelId, terms, period } = request;
  const listed = {
    id,
    hotelId,
    ...terms,
    listedBy: moment.actor,
    listedAt: moment.now,
    version: 1,
    value: moment.value,
  };
  if (!period) {
    const start = timeOf(request, moment);
    const visit = { ...listed, start, end: start + WALK_IN, status: 'arrived', arrivedAt: start } as const;
    return accept({ type: 'VisitorArrived', visit });
  }
  const flaw = flawInLength(period);
  return flaw ? refuse(flaw) : accept({ type: 'VisitorListed', visit: { ...listed, ...period, status: 'expected' } });
}
