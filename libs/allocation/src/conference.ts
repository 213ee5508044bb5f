/** Plain data, so that it can be sent to a worker. Rooms, slots, kinds and sessions are named by their index here. */
export interface Conference {
  readonly rooms: readonly Room[];
  readonly slots: readonly Slot[];
  readonly kinds: readonly Kind[];
  readonly sessions: readonly Session[];
  /** Groups of sessions of which no two may coincide, for a shared speaker or audience. Back to back is allowed. */
  readonly apart?: readonly (readonly number[])[];
  /** What is not listed is not to be had. */
  readonly stock?: readonly Stock[];
  /** For meetings that have nothing to do with each other: the closest fit counts, however many rooms that takes. */
  readonly spread?: boolean;
}

export interface Room {
  readonly id: string;
  /** A hall blocks its sections, and each hall that shares one. They need not be among the conference's rooms. */
  readonly sections?: readonly string[];
}

/** Half-open and not empty, in epoch milliseconds. Slots may overlap. */
export interface Slot {
  readonly start: number;
  readonly end: number;
}

/** What the booking rules say to all sessions of one size, layout and set of amenities. */
export interface Kind {
  /** At most one for a room. Of two that fit equally well, the first is preferred. */
  readonly offers: readonly Offer[];
  /** By slot, the rooms that are not to be had in it after all, for their policy or an existing booking. */
  readonly refused?: ReadonlyMap<number, readonly number[]>;
}

/** A room as it is set up for a kind. Buffers are in milliseconds, and add up between two sessions. */
export interface Offer {
  readonly room: number;
  readonly seats: number;
  readonly setup: number;
  readonly teardown: number;
}

export interface Session {
  readonly kind: number;
  /** One for a fixed time, or the candidates with the most wanted first. */
  readonly slots: readonly number[];
  /** Taken for the slot, without the room's buffers. */
  readonly equipment?: readonly Equipment[];
}

export interface Equipment {
  readonly id: string;
  readonly count: number;
}

export interface Stock extends Equipment {
  /** By existing bookings. */
  readonly used?: readonly (Slot & { readonly count: number })[];
}

/** Each session is in one of the lists, and both are in the sessions' order. */
export interface Allocation {
  readonly placed: readonly Placed[];
  readonly unplaced: readonly Unplaced[];
  readonly roomsUsed: number;
}

export interface Placed {
  readonly session: number;
  readonly slot: number;
  readonly room: number;
}

export interface Unplaced {
  readonly session: number;
  /** Never empty. Each of its slots that has a suitable room is listed under one thing that stands in its way. */
  readonly reasons: readonly Reason[];
}

/** `sessions` names up to five of those in the way. */
export type Reason =
  | { readonly reason: 'no-room-suits' }
  | { readonly reason: 'must-not-coincide'; readonly slots: readonly number[]; readonly sessions: readonly number[] }
  | { readonly reason: 'equipment-runs-out'; readonly slots: readonly number[]; readonly equipment: readonly string[] }
  | { readonly reason: 'rooms-taken'; readonly slots: readonly number[]; readonly sessions: readonly number[] };
