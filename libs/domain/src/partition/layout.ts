import { bookingRequest, DIRECTORY, type BookingRequest, type Request } from '@roomlog/contracts';

/** How the log spreads keys. It is fixed when the log is created. */
export interface Layout {
  readonly partitions: number;
  readonly partitionOf: (key: string) => number;
}

const BOOKING_REQUESTS = new Set<string>(
  bookingRequest.options.flatMap(({ shape: { type } }) => ('options' in type ? type.options : type.value)),
);

export function isBookingRequest(request: Request): request is BookingRequest {
  return BOOKING_REQUESTS.has(request.type);
}

export function keyOf(request: Request): string {
  if (!isBookingRequest(request)) return DIRECTORY;
  return (request.type === 'BookRoom' && request.anyOf?.hotelId) || request.roomId;
}
