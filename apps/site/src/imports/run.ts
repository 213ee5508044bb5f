import type { FinalOutcome } from '@roomlog/contracts';
import type { RoomRules } from '@roomlog/domain';
import type { PlannedRoom } from './room-plan.js';
import type { RowOrder } from './row-order.js';

/** All that differs between an import and its dry run. */
export interface Run {
  addRooms(rooms: readonly PlannedRoom[]): Promise<void>;
  rulesIn(roomId: string): RoomRules;
  /** What this must wait for, such as earlier rows that it could otherwise overtake. */
  ahead(order: RowOrder): Promise<unknown> | undefined;
  /** Never rejects. It resolves to nothing if no decision came. */
  decide(order: RowOrder): Promise<FinalOutcome | undefined>;
  /** Whether a booking exists, or is only pencilled in. */
  isReal(bookingId: string): boolean;
}
