import {
  MAX_FLOORS,
  type FinalOutcome,
  type Floor,
  type FloorRequest,
  type Refusal,
  type Shape,
} from '@roomlog/contracts';
import { outOfService, type Directory } from '../directory/directory.js';
import { accept, refuse, type Context } from '../outcome.js';

export function decideFloor(directory: Directory, request: FloorRequest, { number, value }: Context): FinalOutcome {
  if (request.type === 'CreateFloor') {
    const { hotelId, terms } = request;
    const refusal = outOfService(directory.hotels, 'hotel', hotelId);
    if (refusal) return refuse(refusal);
    const others = [...directory.floors.values()].filter((floor) => floor.hotelId === hotelId);
    if (others.length >= MAX_FLOORS) return refuse({ reason: 'too-many-floors' });
    const floor = { id: `floor-${number}`, hotelId, ...terms, shapes: [], version: 1, removed: false };
    return accept({ type: 'FloorCreated', floor });
  }

  const old = directory.floors.get(request.floorId);
  if (!old) return refuse({ reason: 'not-found', subject: 'floor', id: request.floorId });
  const floor = { ...old, version: old.version + 1 };
  const dropped = old.plan?.value;
  switch (request.type) {
    case 'ChangeFloor': {
      const { ifVersion = old.version, changes } = request;
      if (ifVersion !== old.version) return refuse({ reason: 'stale-version', version: old.version });
      const refusal = flawIn(changes.shapes ?? [], old, directory);
      return refusal ? refuse(refusal) : accept({ type: 'FloorChanged', floor: { ...floor, ...changes } });
    }
    case 'SetFloorPlan':
      return accept({ type: 'FloorChanged', floor: { ...floor, plan: { ...request.plan, value } }, dropped });
    case 'RemoveFloor':
      return accept({ type: 'FloorRemoved', floor: { ...floor, plan: undefined, removed: true }, dropped });
  }
}

/** A retired room may keep its outline, or its retirement would stand in the way of every later change. */
function flawIn(shapes: readonly Shape[], { hotelId }: Floor, { rooms }: Directory): Refusal | undefined {
  const drawn = new Set<string>();
  for (const { roomId: id } of shapes) {
    if (rooms.get(id)?.hotelId !== hotelId) return { reason: 'not-found', subject: 'room', id };
    if (drawn.has(id)) return { reason: 'drawn-twice', id };
    drawn.add(id);
  }
  return undefined;
}
