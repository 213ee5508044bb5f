import { MAX_SECTIONS, type Refusal, type Room } from '@roomlog/contracts';

/** A new hall with plain rooms of its hotel as its sections, so that two rooms block each other just if they share one. */
export function withSections(hall: Room, roomOf: (id: string) => Room | Refusal): Room | Refusal {
  if (!hall.sections) return hall;
  const sections = new Set<string>();
  for (const id of hall.sections) {
    const room = roomOf(id);
    if ('reason' in room) return room;
    for (const section of room.sections ?? [id]) sections.add(section);
    if (hall.desk || room.desk || room.hotelId !== hall.hotelId || sections.size > MAX_SECTIONS)
      return { reason: 'not-a-section', id };
  }
  return { ...hall, sections: [...sections] };
}
