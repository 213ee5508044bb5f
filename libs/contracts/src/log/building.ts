import { z } from 'zod';
import { fault } from '../fault.js';
import { floor, floorTerms, plan } from '../floor.js';
import { instant, period } from '../period.js';
import { screen, screenTerms } from '../screen.js';
import { position } from '../subscription.js';
import { id } from '../text.js';
import { visit } from '../visit.js';

const ifVersion = z.int().optional();

/** A picture that nothing shows any more. Sites ask for its erasure. */
const dropped = id.optional();

/** Keyed by `directory`. */
export const floorRequest = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('CreateFloor'), hotelId: id, terms: floorTerms.omit({ shapes: true }) }),
  z.strictObject({ type: z.literal('ChangeFloor'), floorId: id, ifVersion, changes: floorTerms.partial() }),
  z.strictObject({ type: z.literal('SetFloorPlan'), floorId: id, plan }),
  z.strictObject({ type: z.literal('RemoveFloor'), floorId: id }),
]);
export type FloorRequest = z.infer<typeof floorRequest>;

export const floorEvent = z.strictObject({
  type: z.enum(['FloorCreated', 'FloorChanged', 'FloorRemoved']),
  floor,
  dropped,
});

/** Keyed by `directory`. */
export const screenRequest = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('AddScreen'), terms: screenTerms }),
  z.strictObject({ type: z.enum(['PairScreen', 'RevokeScreen']), screenId: id }),
]);
export type ScreenRequest = z.infer<typeof screenRequest>;

export const screenEvent = z.strictObject({ type: z.enum(['ScreenAdded', 'ScreenPaired', 'ScreenRevoked']), screen });

/** The sender names a visit, so that a site that is cut off can sign out someone whom it has listed. */
const ofVisit = { hotelId: id, visitId: id };

/** For one that waited at a site that was cut off: when it happened. */
const at = instant.optional();

/** Keyed by `hotelId`. */
export const visitRequest = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('ListVisitor'),
    ...ofVisit,
    terms: visit.pick({ bookingId: true, hostId: true }),
    /** Without one they walk in, and are signed in at once. */
    period: period.optional(),
    at,
  }),
  z.strictObject({
    type: z.literal('ChangeVisit'),
    ...ofVisit,
    ifVersion,
    hostId: id.optional(),
    period: period.optional(),
    replaces: z.array(z.literal('visitor')).max(1).optional(),
  }),
  z.strictObject({ type: z.literal('CancelVisit'), ...ofVisit }),
  z.strictObject({ type: z.enum(['SignVisitorIn', 'SignVisitorOut']), ...ofVisit, at }),
]);
export type VisitRequest = z.infer<typeof visitRequest>;

export const visitEvent = z.strictObject({
  type: z.enum(['VisitorListed', 'VisitChanged', 'VisitCancelled', 'VisitorArrived', 'VisitorLeft']),
  visit,
});
export type VisitEvent = z.infer<typeof visitEvent>;

const ofFault = { roomId: id, faultId: id, ifVersion };

/** Keyed by `roomId`. A description and a remedy are each the `note` in `personal`. */
export const faultRequest = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('ReportFault'), roomId: id, ...fault.pick({ item: true, severe: true }).shape }),
  /** Null leaves it open to anyone again. */
  z.strictObject({ type: z.literal('AssignFault'), ...ofFault, to: id.nullable() }),
  z.strictObject({ type: z.literal('RateFault'), ...ofFault, severe: z.boolean() }),
  z.strictObject({ type: z.literal('FixFault'), ...ofFault, withNote: z.boolean().optional() }),
  z.strictObject({ type: z.enum(['ReopenFault', 'SetFaultPhoto', 'RemoveFaultPhoto']), ...ofFault }),
]);
export type FaultRequest = z.infer<typeof faultRequest>;

export const faultEvent = z.strictObject({
  type: z.enum(['FaultReported', 'FaultAssigned', 'FaultChanged', 'FaultFixed', 'FaultReopened']),
  fault,
  dropped,
});
export type FaultEvent = z.infer<typeof faultEvent>;

/** A day's sheet was printed, and showed the decisions up to `through`. */
const printing = z.strictObject({ hotelId: id, date: z.iso.date(), through: position });

/** Keyed by `hotelId`. */
export const sheetRequest = printing.extend({ type: z.literal('NoteSheetPrinted') });

export const sheetEvent = z.strictObject({
  type: z.literal('SheetPrinted'),
  printing: printing.extend({ by: id, at: instant }),
});
export type SheetEvent = z.infer<typeof sheetEvent>;
