import { Injectable } from '@nestjs/common';
import type { AnyRoomBooking, Breach, Room, Standing } from '@roomlog/contracts';
import { withAmenities, type Asking, type Claim } from '@roomlog/domain';
import { DirectoryView } from '../directory/directory-view.js';
import { Availability, seatsIn } from './availability.js';
import { Diaries } from './diaries.js';

type Kind = Pick<AnyRoomBooking, 'hotelId' | 'typeId' | 'capacity' | 'amenities' | 'layout' | 'attendees'>;

/** What stops a room that is free says the most, and one that is only taken says more than one that is closed. */
const TELLING: readonly Breach['reason'][] = ['equipment-short', 'daily-limit', 'weekly-limit', 'room-taken'];

/** Chooses rooms for those who will take any. */
@Injectable()
export class BestFit {
  constructor(
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
    private readonly availability: Availability,
  ) {}

  /** The ids of the rooms of a kind, free or not, best first. */
  ranked({ hotelId, typeId, capacity, amenities = [], layout, attendees }: Kind, standing: Standing): string[] {
    const inService = this.directory.rooms(hotelId).filter(({ retired }) => !retired);
    const divisible = new Set(inService.flatMap(({ id, sections }) => (sections ? [id, ...sections] : [])));
    const needed = capacity ?? attendees ?? 0;
    const seats = (room: Room): number => seatsIn(room, layout ?? undefined);
    // A request for approval does not get the room, so any room that does is better.
    const asks = (room: Room): number => Number(standing !== 'manager' && this.directory.rulesOf(room).policy.approval);
    const blocksOthers = ({ id }: Room): number => Number(divisible.has(id));
    return inService
      .filter(withAmenities(amenities))
      .filter((room) => (typeId ? typeId === room.typeId : !room.desk) && seats(room) >= needed)
      .toSorted((a, b) => asks(a) - asks(b) || seats(a) - seats(b) || blocksOthers(a) - blocksOthers(b))
      .map(({ id }) => id);
  }

  /**
   * Those that this site believes would pass. If there is none, the one whose refusal explains it best: the request still goes
   * to the log, where a retry finds its first answer.
   */
  worthTrying(roomIds: readonly string[], claim: Claim, asking: Asking): string[] {
    const house = this.diaries.house();
    const free = roomIds.filter((roomId) => this.availability.wouldPass({ ...claim, roomId }, asking, house));
    if (free.length > 0) return free;
    const reasons = roomIds.map((roomId) => this.availability.breachOf({ ...claim, roomId }, asking, house)?.reason);
    const index = TELLING.map((reason) => reasons.indexOf(reason)).find((found) => found >= 0) ?? 0;
    return roomIds.slice(index, index + 1);
  }
}
