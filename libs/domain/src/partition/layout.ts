import {
  bookingRequest,
  DIRECTORY,
  mailroomRequest,
  type BookingRequest,
  type MailroomRequest,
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

const BOOKING_REQUESTS = typesOf(bookingRequest);
const MAILROOM_REQUESTS = typesOf(mailroomRequest);

export function isBookingRequest(request: Request): request is BookingRequest {
  return BOOKING_REQUESTS.has(request.type);
}

export function isMailroomRequest(request: Request): request is MailroomRequest {
  return MAILROOM_REQUESTS.has(request.type);
}

export function keyOf(request: Request): string {
  if (!isBookingRequest(request)) return request.type === 'EraseValues' ? request.key : DIRECTORY;
  return (request.type === 'BookRoom' && request.anyOf?.hotelId) || request.roomId;
}
