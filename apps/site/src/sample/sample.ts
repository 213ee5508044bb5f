import { Injectable } from '@nestjs/common';
import type { Personal, Request } from '@roomlog/contracts';
import { isBookingEvent } from '@roomlog/domain';
import { Temporal } from 'temporal-polyfill';
import { DirectoryView } from '../directory/directory-view.js';
import { Submitter } from '../requests/submitter.js';
import type { Furnishing } from './furnishing.js';
import { sampleBookings } from './sample-bookings.js';
import { SAMPLE_HOTELS, SAMPLE_ROOMS, SAMPLE_TYPES } from './sample-chain.js';
import { sampleDemand } from './sample-demand.js';
import { sampleDesks } from './sample-desks.js';
import { sampleEvent } from './sample-event.js';
import { sampleFaults } from './sample-faults.js';
import { sampleFloors } from './sample-floors.js';
import { samplePhotos } from './sample-photos.js';
import { showcase, SHOWCASE_HOTEL } from './sample-showcase.js';
import { sampleVisits } from './sample-visits.js';

@Injectable()
export class Sample {
  constructor(
    private readonly directory: DirectoryView,
    private readonly submitter: Submitter,
  ) {}

  /** Loads the invented chain, but never beside a real hotel. Returns whether it did. */
  async load(actor?: string): Promise<boolean> {
    const { hotels, users } = this.directory.state;
    if ([...hotels.values()].some(({ retired }) => !retired)) return false;
    const [admin = 'system'] = users.keys();
    const decide: Furnishing['decide'] = (request, personal) =>
      this.submitter.decide(actor ?? admin, request, personal);
    const accepted = async (request: Request, personal?: Personal): Promise<boolean> =>
      (await decide(request, personal)).outcome.status === 'accepted';

    // Of several sites that start at once, the one that makes the first hotel goes on.
    for (const hotel of SAMPLE_HOTELS) if (!(await accepted({ type: 'CreateHotel', hotel }))) return false;
    await Promise.all(SAMPLE_TYPES.map((roomType) => accepted({ type: 'CreateRoomType', roomType })));
    const plainRooms = SAMPLE_ROOMS.filter(({ sections }) => !sections);
    const halls = SAMPLE_ROOMS.filter(({ sections }) => sections);
    for (const rooms of [plainRooms, halls])
      await Promise.all(rooms.map((room) => accepted({ type: 'CreateRoom', room })));
    const now = Temporal.Now.instant();
    const nowAt = (hotelId: string): Temporal.ZonedDateTime => now.toZonedDateTimeISO(this.directory.zoneOf(hotelId));
    // One by one, as their order decides who asked first and who has to wait.
    for (const { request, personal } of showcase(nowAt(SHOWCASE_HOTEL))) await accepted(request, personal);
    const event = sampleEvent(nowAt(SHOWCASE_HOTEL));
    await accepted(event.request, event.personal);
    const bookings = SAMPLE_ROOMS.flatMap((room) =>
      Array.from(sampleBookings(room, nowAt(room.hotelId)), ({ request, personal }) => decide(request, personal)),
    );
    const photos = samplePhotos(SAMPLE_ROOMS).map(async ([roomId, drawing]) => {
      const { id: photoId, photo } = await drawing;
      await accepted({ type: 'AddRoomPhoto', roomId, photoId }, { photo });
    });
    const [answers] = await Promise.all([Promise.all(bookings), ...photos]);
    const booked = answers.flatMap(({ outcome }) =>
      outcome.status === 'accepted' ? outcome.events.filter(isBookingEvent) : [],
    );
    const furnishing = { decide, nowAt, admin: actor ?? admin };
    await sampleDemand(
      furnishing,
      booked.map(({ booking }) => booking),
    );
    for (const load of [sampleDesks, sampleFloors, sampleVisits, sampleFaults]) await load(furnishing);
    return true;
  }
}
