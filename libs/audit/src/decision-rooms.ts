import type { Decision, Event, MessageBody, Request } from '@roomlog/contracts';
import { isBookingEvent, roomsOf } from '@roomlog/domain';

function roomsNamedBy(subject: Request | MessageBody): string[] {
  if ('room' in subject) return [subject.room.id];
  if ('question' in subject) return [subject.question.key];
  if (subject.type === 'Reserved') return [subject.key];
  if (subject.type === 'Commit' || subject.type === 'Release') return subject.keys;
  if (!('roomId' in subject)) return [];
  const others: { roomId?: string; toRoomId?: string }[] = [
    subject,
    ...('parts' in subject ? subject.parts : []),
    ...('other' in subject ? [subject.other] : []),
    ...('relocations' in subject ? subject.relocations : []),
    ...(('displaces' in subject && subject.displaces) || []),
  ];
  return others.flatMap(({ roomId, toRoomId }) => [roomId, toRoomId].filter((id) => id !== undefined));
}

/** With a hall's sections, and the room that a booking leaves. */
export function roomsTouchedBy(event: Event): string[] {
  if (!isBookingEvent(event)) return [];
  const { booking, was } = event;
  return [...roomsOf(booking), ...(was?.roomId ? roomsOf({ ...was, roomId: was.roomId }) : [])];
}

/** Every room, or other key, that a decision has to do with. The one that it was addressed to comes first. */
export function roomsIn(decision: Decision): string[] {
  const { message, timerOf, moves = [], sends = [] } = decision;
  const { command, outcome } = decision.settles?.[0] ?? decision;
  const subject = command?.request ?? message?.body;
  return [
    ...(subject ? roomsNamedBy(subject) : []),
    ...(timerOf ? [timerOf] : []),
    ...(outcome.status === 'accepted' ? outcome.events.flatMap(roomsTouchedBy) : []),
    ...moves.flatMap((move) => ('key' in move ? move.key : [])),
    ...sends.flatMap(({ body }) => ('ticket' in body ? roomsNamedBy(body) : [])),
  ];
}
