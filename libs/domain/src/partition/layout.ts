import {
  bookingRequest,
  DIRECTORY,
  faultRequest,
  floorRequest,
  mailroomRequest,
  screenRequest,
  visitRequest,
  type Request,
} from '@roomlog/contracts';

/** How the log spreads keys. It is fixed when the log is created. */
export interface Layout {
  readonly partitions: number;
  readonly partitionOf: (key: string) => number;
}

interface Union {
  readonly options: readonly { shape: { type: { options: readonly string[] } | { value: string } } }[];
}

export function typesOf({ options }: Union): Set<string> {
  return new Set(options.flatMap(({ shape: { type } }) => ('options' in type ? type.options : type.value)));
}

function isOneOf<Some extends Request>(
  union: Union & { parse(input: unknown): Some },
): (request: Request) => request is Some {
  const types = typesOf(union);
  return (request): request is Some => types.has(request.type);
}

export const isBookingRequest = isOneOf(bookingRequest);
export const isMailroomRequest = isOneOf(mailroomRequest);
export const isFloorRequest = isOneOf(floorRequest);
export const isScreenRequest = isOneOf(screenRequest);
export const isVisitRequest = isOneOf(visitRequest);
export const isFaultRequest = isOneOf(faultRequest);

export function keyOf(request: Request): string {
  if (isBookingRequest(request)) return (request.type === 'BookRoom' && request.anyOf?.hotelId) || request.roomId;
  if (isFaultRequest(request)) return request.roomId;
  if (isVisitRequest(request) || request.type === 'NoteSheetPrinted') return request.hotelId;
  return request.type === 'EraseValues' ? request.key : DIRECTORY;
}
