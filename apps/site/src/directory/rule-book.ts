import type { Hotel, Room } from '@roomlog/contracts';
import { RoomRules, UnknownRoom } from '@roomlog/domain';

export interface Premises {
  readonly room: (id: string) => Room | undefined;
  readonly hotel: (id: string) => Hotel | undefined;
  readonly hallsAround: (roomId: string) => Iterable<string>;
}

/** Each room's rules, made when they are first asked for. It is thrown away when a room or a hotel changes. */
export class RuleBook {
  readonly #rules = new Map<string, RoomRules>();

  constructor(readonly premises: Premises) {}

  rulesIn(roomId: string): RoomRules {
    let rules = this.#rules.get(roomId);
    if (rules) return rules;
    const { room: roomOf, hotel, hallsAround } = this.premises;
    const room = roomOf(roomId);
    if (!room) throw new UnknownRoom(roomId);
    rules = new RoomRules(
      roomId,
      room,
      hotel(room.hotelId),
      Array.from(hallsAround(roomId), (id) => this.rulesIn(id)),
    );
    this.#rules.set(roomId, rules);
    return rules;
  }
}
