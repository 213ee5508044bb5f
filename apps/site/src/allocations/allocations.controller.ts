import { Body, Controller, Post } from '@nestjs/common';
import type { Stock } from '@roomlog/allocation';
import { allocation, conference } from '@roomlog/contracts';
import type { Allocation, Conference, Hotel, Period, Room } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { Availability } from '../availability/availability.js';
import { Diaries } from '../availability/diaries.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { invalid } from '../http/problem.js';
import { formatPeriod } from '../time/hotel-time.js';
import { pacing } from '../overload/pacing.js';
import { Allocator } from './allocator.js';
import { Offers } from './offers.js';
import { programmeOf, type Programme } from './programme.js';
import { Excuses } from './unplaced.js';

@Controller('allocations')
export class AllocationsController {
  constructor(
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
    private readonly availability: Availability,
    private readonly allocator: Allocator,
  ) {}

  @Post()
  @Access('serve')
  @Gives("Place a conference's sessions in rooms and slots, around what is booked. Nothing is held", allocation)
  async allocateSessions(
    @TheCall() { caller }: Call,
    @Body({ schema: conference }) body: Conference,
  ): Promise<Allocation> {
    const hotel = await this.lookup.hotel(body.hotelId, caller, 'serve');
    const named = await this.#roomsOf(body, caller);
    return this.allocator.inTurn(async (allocate, deadline) => {
      const asking = caller.askingAt(hotel.id);
      const programme = programmeOf(body, hotel.timeZone, asking.now);
      const { slots, sessions, apart } = programme;
      const house = this.diaries.house();
      const rooms = named.filter(({ id, retired }) => !retired && this.availability.isFollowed(id, house));
      const offers = new Offers(house, rooms, asking);
      const { placed, unplaced, roomsUsed } = await allocate({
        rooms: rooms.map(({ id, sections }) => ({ id, sections })),
        kinds: await offers.kindsOf(programme, deadline),
        stock: this.#stockOf(hotel, programme),
        slots,
        sessions,
        apart,
      });

      const parts = placed.map(({ session, slot, room }) => {
        const { title, layout, size: attendees, equipment } = body.sessions[session] as Conference['sessions'][number];
        const period = formatPeriod(slots[slot] as Period, hotel.timeZone);
        return { roomId: (rooms[room] as Room).id, ...period, title, layout, attendees, equipment };
      });
      const answer: Allocation = { parts, unplaced: [], roomsUsed };
      const [excuses, pace] = [new Excuses(body, programme, offers, house), pacing(deadline)];
      for (const each of unplaced) {
        answer.unplaced.push(excuses.of(each));
        await pace();
      }
      return answer;
    });
  }

  async #roomsOf({ hotelId, roomIds }: Conference, caller: Caller): Promise<readonly Room[]> {
    if (!roomIds) return this.directory.rooms(hotelId).filter(({ desk }) => !desk);
    const rooms: Room[] = [];
    for (const id of new Set(roomIds)) rooms.push(await this.lookup.room(id, caller, 'serve'));
    const stranger = rooms.find((room) => room.hotelId !== hotelId);
    if (stranger) throw invalid({ field: 'roomIds', message: `${stranger.name} is in another hotel` });
    return rooms;
  }

  #stockOf({ id: hotelId, equipment: stock = [] }: Hotel, { slots, sessions }: Programme): Stock[] {
    if (!sessions.some(({ equipment }) => equipment?.length)) return [];
    const span = slots.reduce((a, b) => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) }));
    const others = this.diaries.survey({ hotelId }, span);
    return stock.map(({ id, count }) => ({
      id,
      count,
      used: others.flatMap(({ start, end, equipment = [] }) =>
        equipment.filter((item) => item.id === id).map((item) => ({ start, end, count: item.count })),
      ),
    }));
  }
}
