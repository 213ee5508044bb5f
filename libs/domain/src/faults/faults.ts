import type { Fault, FaultEvent, FaultRequest, FinalOutcome, RequestOf } from '@roomlog/contracts';
import { bookingId } from '../booking/booking-id.js';
import { accept, refuse, type Context } from '../outcome.js';
import type { Rooms } from '../rooms/rooms.js';
import type { Register } from '../storage/register.js';

export interface Faults {
  readonly faults: Register<Fault>;
}

export function decideFault(state: Faults & Rooms, request: FaultRequest, context: Context): FinalOutcome {
  if (request.type === 'ReportFault') return report(state, request, context);
  const old = state.faults.get(request.faultId);
  if (old?.roomId !== request.roomId) return refuse({ reason: 'not-found', subject: 'fault', id: request.faultId });
  const { status, version, values } = old;
  if ((request.ifVersion ?? version) !== version) return refuse({ reason: 'stale-version', version });

  const step = (
    type: FaultEvent['type'],
    isPossible: boolean,
    changes: Partial<Fault>,
    dropped?: string,
  ): FinalOutcome =>
    isPossible
      ? accept({ type, fault: { ...old, ...changes, version: version + 1 }, dropped })
      : refuse({ reason: 'wrong-fault-status', status });
  const isOpen = status !== 'fixed';
  switch (request.type) {
    case 'AssignFault':
      return step('FaultAssigned', isOpen, {
        status: request.to ? 'assigned' : 'open',
        assignedTo: request.to ?? undefined,
      });
    case 'RateFault':
      return step('FaultChanged', isOpen, { severe: request.severe });
    case 'FixFault': {
      const remedy = request.withNote ? context.value : undefined;
      return step('FaultFixed', isOpen, { status: 'fixed', fixedAt: context.now, values: { ...values, remedy } });
    }
    case 'ReopenFault':
      return step('FaultReopened', !isOpen, { status: old.assignedTo ? 'assigned' : 'open', fixedAt: undefined });
    case 'SetFaultPhoto':
      return step('FaultChanged', true, { values: { ...values, photo: context.value } }, values.photo);
    case 'RemoveFaultPhoto':
      return step('FaultChanged', true, { values: { ...values, photo: undefined } }, values.photo);
  }
}

function report({ rooms }: Rooms, { roomId, item, severe }: RequestOf<'ReportFault'>, context: Context): FinalOutcome {
  const settings = rooms.get(roomId)?.rules.settings;
  if (!settings || settings.retired)
    return refuse({ reason: settings ? 'retired' : 'not-found', subject: 'room', id: roomId });
  const { partition, number, actor: reportedBy, now: reportedAt, value: description } = context;
  const id = `fault-${bookingId(partition, number)}`;
  const fault = { id, roomId, hotelId: settings.hotelId, item, severe, status: 'open', version: 1 } as const;
  return accept({ type: 'FaultReported', fault: { ...fault, reportedBy, reportedAt, values: { description } } });
}
