import type { BookingView, EventView } from '@roomlog/contracts';
import type { InputOf } from '../api/client.js';
import type { Details, Draft } from '../booking/details.js';

/** What a booking form was opened on. */
export type Source = { draft: Draft; booking?: undefined } | { booking: BookingView; draft?: undefined };

/** All that it takes to open a form again as it was. */
export type FilledForm = Source & { typed: Details };

type ErrandRoute =
  'POST /bookings' | 'POST /bookings/any' | 'POST /events' | 'PATCH /bookings/{id}' | 'POST /bookings/{id}/check-in';

export type Write = { [R in ErrandRoute]: { route: R; input: InputOf<R> } }[ErrandRoute];
export type Result = BookingView | EventView;

/** A write that is kept on the device, and sent with one key until it is answered. It is plain JSON. */
export type Errand = Write & {
  /** Says which it is, and names no person. */
  label: string;
  form?: FilledForm;
  /** The entry of a site's queue that it takes the place of. */
  replaces?: { site: string; id: string };
};
