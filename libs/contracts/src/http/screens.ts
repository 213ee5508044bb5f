import { z } from 'zod';
import { screenTerms } from '../screen.js';
import { id } from '../text.js';
import { visitor } from '../visit.js';
import { person, type Person } from './booking-views.js';
import { pageQuery, time, type List, type Page } from './fields.js';
import { floorView } from './floors.js';

export const screenView = z.object({
  id,
  ...screenTerms.shape,
  status: z.enum(['waiting', 'expired', 'paired', 'revoked']),
  code: z.string().optional().meta({ description: 'While it is waiting: what to type on the tablet, at `/screen`.' }),
  codeUntil: time.optional(),
  pairedAt: time.optional(),
});
export type ScreenView = z.infer<typeof screenView>;

export const screensQuery = pageQuery.extend({ hotelId: id });
export type ScreensQuery = z.infer<typeof screensQuery>;

export const pairing = z.strictObject({ code: z.string().max(40) });
export type Pairing = z.infer<typeof pairing>;

export const pairedView = z.object({ token: z.string().meta({ description: 'Good only under `/screen`.' }) });
export type PairedView = z.infer<typeof pairedView>;

const period = { start: time, end: time };

const meeting = z.object({
  id,
  ...period,
  title: z.string().nullable().meta({ description: 'Null for one that is private, or only held.' }),
  isOwn: z.boolean().meta({ description: 'It is confirmed, and of this very room, so the sign can act on it.' }),
  checkedIn: z.boolean(),
  checkInBy: time.optional(),
});
export type SignMeeting = z.infer<typeof meeting>;

const door = z.object({
  roomId: id,
  name: z.string(),
  capacity: z.int(),
  bookable: z.boolean(),
  meetings: z.array(meeting),
  closed: z.array(z.object(period)),
});
export type Door = z.infer<typeof door>;

const lobby = z.object({
  events: z.array(
    z.object({ id, ...period, title: z.string(), roomId: id, room: z.string(), sections: z.array(id).optional() }),
  ),
  floors: z.array(floorView),
});
export type Lobby = z.infer<typeof lobby>;

/** All that a screen shows. It reaches a day ahead, so that the screen goes on by its own clock if it hears no more. */
export const display = z.object({
  kind: screenTerms.shape.kind,
  hotel: z.object({ id, name: z.string(), timeZone: z.string() }),
  door: door.optional(),
  lobby: lobby.optional(),
});
export type Display = z.infer<typeof display>;

/** What a screen's stream sends as `pulse`, every few seconds. Both are in UTC. */
export const pulse = z.object({ now: z.string(), cutOffSince: z.string().optional() });
export type Pulse = z.infer<typeof pulse>;

export const signMinutes = z.strictObject({ minutes: z.int().min(5).max(240) });
export type SignMinutes = z.infer<typeof signMinutes>;

export const shownPass = z.strictObject({ pass: z.string().max(200) });
export type ShownPass = z.infer<typeof shownPass>;

export const kioskWalkIn = z.strictObject({ visitor, hostId: id.optional() });
export type KioskWalkIn = z.infer<typeof kioskWalkIn>;

export const hostsQuery = z.strictObject({ q: z.string().max(100) });
export type HostsQuery = z.infer<typeof hostsQuery>;

export const badge = z.object({
  name: z.string(),
  company: z.string().optional(),
  host: person.optional(),
  date: z.iso.date(),
  pass: z.string(),
});
export type Badge = z.infer<typeof badge>;

export interface ScreenRoutes {
  'POST /screens': { body: z.infer<typeof screenTerms>; answer: ScreenView };
  'GET /screens': List<ScreensQuery, ScreenView>;
  'DELETE /screens/{id}': { answer: ScreenView };
}

/** What a tablet calls, with a token of its own. */
export interface TabletRoutes {
  'POST /screens/pair': { body: Pairing; answer: PairedView };
  'POST /screen/bookings': { body: SignMinutes; answer: Display };
  'POST /screen/bookings/{id}/check-in': { answer: Display };
  'POST /screen/bookings/{id}/extend': { body: SignMinutes; answer: Display };
  'POST /screen/bookings/{id}/end': { answer: Display };
  'POST /screen/sign-in': { body: ShownPass; answer: Badge };
  'POST /screen/sign-out': { body: ShownPass; answer: Badge };
  'POST /screen/walk-in': { body: KioskWalkIn; answer: Badge };
  'GET /screen/hosts': { query: HostsQuery; answer: Page<Person> };
}
