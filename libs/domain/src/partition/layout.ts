import { DIRECTORY, type BookingRequest, type Request } from '@roomlog/contracts';

/** How the log spreads keys. It is fixed when the log is created. */
export interface Layout {
  readonly partitions: number;
  readonly partitionOf: (key: string) => number;
}

export function isBookingRequest(request: Request): request is BookingRequest {
  return request.type === 'BookRoom' || request.type === 'ChangeBooking' || request.type === 'CancelBooking';
}

export function keyOf(request: Request): string {
  return isBookingRequest(request) ? request.roomId : DIRECTORY;
}
