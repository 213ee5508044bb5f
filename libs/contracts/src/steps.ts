import { z } from 'zod';

export const bookingStep = z.enum([
  // The first step of each.
  'RoomBooked',
  'RoomHeld',
  'ApprovalRequested',
  'WaitlistJoined',
  'DraftOpened',

  'BookingChanged',
  'BookingCancelled',
  'BookingRestored',
  'BookingExpired',
  'HoldConfirmed',
  'SlotOffered',
  'RequestApproved',
  'RequestDeclined',
  'CheckedIn',
  'BookingExtended',
  'EndedEarly',
  'NoShowReleased',
  'DraftClosed',
  'Relocated',
]);
export type BookingStep = z.infer<typeof bookingStep>;
