import { Injectable } from '@nestjs/common';
import type { Floor, Period, Room, SpaceView } from '@roomlog/contracts';
import { clashOf, closedDuring, DAY, roomsOf, type House } from '@roomlog/domain';
import { Availability } from '../availability/availability.js';
import { Diaries } from '../availability/diaries.js';
import { DirectoryView } from '../directory/directory-view.js';
import { formatTime } from '../time/hotel-time.js';

/** What is free on a floor. Whether the viewer may have it is for the booking to say. */
@Injectable()
export class Spaces {
  constructor(
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
    private readonly availability: Availability,
  ) {}

  on({ shapes }: Floor, period: Period): SpaceView[] {
    const house = this.diaries.house();
    return shapes.flatMap(({ roomId }) => {
      const room = this.directory.state.rooms.get(roomId);
      if (!room || room.retired) return [];
      const { name, capacity, desk, hotelId } = room;
      const [state, until] = this.#stateOf(room, period, house);
      const zone = this.directory.zoneOf(hotelId);
      return { roomId, name, capacity, desk, state, until: until === undefined ? until : formatTime(until, zone) };
    });
  }

  #stateOf({ id: roomId, sections, assignedTo }: Room, period: Period, house: House): [SpaceView['state'], number?] {
    if (assignedTo) return ['assigned'];
    const clash = clashOf(house, { roomId, ...period }, undefined);
    if (clash) return ['taken', clash.other.end];
    const parts = roomsOf({ roomId, sections });
    const closes = (id: string): boolean =>
      closedDuring(house.rulesIn(id), period).some(({ reason }) => id === roomId || reason === 'closed');
    if (parts.some(closes) || !this.availability.isFollowed(roomId, house)) return ['closed'];
    const ahead = { start: period.end, end: period.start + DAY };
    const starts = parts.flatMap((id) => this.diaries.of(id).calendar.within(ahead)[0]?.start ?? []);
    return starts.length > 0 ? ['free', Math.min(...starts)] : ['free'];
  }
}
