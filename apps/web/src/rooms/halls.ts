import type { RoomView } from '@roomlog/contracts';

/** Gives, for a room, the others that it shares floor with: its halls, or its sections and the halls that have one too. */
export function overlapsAmong(rooms: readonly RoomView[]): (room: RoomView) => RoomView[] {
  const floorOf = ({ id, sections }: RoomView): string[] => sections ?? [id];
  const covering = new Map<string, RoomView[]>();
  for (const room of rooms) for (const id of floorOf(room)) covering.set(id, [...(covering.get(id) ?? []), room]);
  return (room) =>
    [...new Set(floorOf(room).flatMap((id) => covering.get(id) ?? []))].filter(({ id }) => id !== room.id);
}
