export const GUEST_PATH = '/guest/';

export const publicPageOf = (hotelId: string): string => GUEST_PATH + hotelId;
