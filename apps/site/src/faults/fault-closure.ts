import type { Closure, Fault, Room } from '@roomlog/contracts';

/** A fault closes its room as anything else does, and finds its closure again by this name. */
export const closureNameOf = ({ id }: Fault): string => `Out of order (${id})`;

export const closureOf = (fault: Fault, room: Room | undefined): Closure | undefined =>
  room?.policy?.closures?.find(({ name }) => name === closureNameOf(fault));
