import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CHECK_IN_OPENS_MINUTES, display, signMinutes } from '@roomlog/contracts';
import type { BookingRequest, Display, Personal, RequestOf, SignMinutes } from '@roomlog/contracts';
import { MINUTE } from '@roomlog/domain';
import { TheCall } from '../access/access.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Gives, MayPend, Refuses } from '../http/openapi.js';
import { Problem, Queued } from '../http/problem.js';
import { Link } from '../link/link.js';
import { Desk } from '../requests/desk.js';
import { notFound } from '../requests/refusals.js';
import { Displays } from './displays.js';
import { ForScreens, requireKind, type ScreenCall } from './screen.guard.js';

const TITLE = 'Booked at the door';

type Target = Pick<RequestOf<'CheckIn'>, 'roomId' | 'bookingId' | 'standing' | 'ifVersion'>;

/** Whoever stands at a door may do what a member may, with that room and for now. */
@ApiTags('Screens')
@Controller('screen/bookings')
export class DoorController {
  constructor(
    private readonly desk: Desk,
    private readonly directory: DirectoryView,
    private readonly bookings: BookingQueries,
    private readonly displays: Displays,
    private readonly link: Link,
  ) {}

  @Post()
  @ForScreens()
  @Gives("Book a sign's room from now", display, 201)
  @MayPend()
  @Refuses(410)
  bookAtDoor(@TheCall() call: ScreenCall, @Body({ schema: signMinutes }) { minutes }: SignMinutes): Promise<Display> {
    const { roomId = '' } = requireKind(call, 'door');
    const room = this.directory.state.rooms.get(roomId);
    if (!room || !this.displays.isBookable(room))
      throw new Problem(403, 'forbidden', 'This room is not booked at its door.');
    this.link.requireUp('so it cannot promise the room');
    const start = Math.floor(Date.now() / MINUTE) * MINUTE;
    const wish = { roomId, standing: 'member', via: 'sign', start, end: start + minutes * MINUTE } as const;
    return this.#ask(call, { type: 'BookRoom', ...wish }, { title: TITLE });
  }

  @Post(':id/check-in')
  @ForScreens()
  @Gives('Check in the meeting that is running there, or about to', display)
  @MayPend()
  @Refuses(410, 412, 422)
  async checkInAtDoor(@TheCall() call: ScreenCall, @Param('id') id: string): Promise<Display> {
    return this.#ask(call, { type: 'CheckIn', ...(await this.#targetOf(id, call, CHECK_IN_OPENS_MINUTES)) });
  }

  @Post(':id/extend')
  @ForScreens()
  @Gives('Extend the meeting that is running there', display)
  @MayPend()
  @Refuses(410, 412)
  async extendAtDoor(
    @TheCall() call: ScreenCall,
    @Param('id') id: string,
    @Body({ schema: signMinutes }) { minutes }: SignMinutes,
  ): Promise<Display> {
    return this.#ask(call, { type: 'ExtendBooking', ...(await this.#targetOf(id, call)), minutes });
  }

  @Post(':id/end')
  @ForScreens()
  @Gives('End the meeting that is running there', display)
  @MayPend()
  @Refuses(410, 412, 422)
  async endAtDoor(@TheCall() call: ScreenCall, @Param('id') id: string): Promise<Display> {
    return this.#ask(call, { type: 'EndEarly', ...(await this.#targetOf(id, call)) });
  }

  /** By its version too, as it may have just moved to a room that is not this sign's. */
  async #targetOf(id: string, call: ScreenCall, minutesEarly = 0): Promise<Target> {
    const { roomId } = requireKind(call, 'door');
    const [booking] = await this.bookings.withIds([id]);
    const now = Date.now();
    if (!booking || booking.roomId !== roomId || booking.end <= now || booking.start > now + minutesEarly * MINUTE)
      throw notFound('booking', id);
    // A check-in can wait in the queue, and must not be lost to a change of title meanwhile.
    const ifVersion = minutesEarly > 0 ? undefined : booking.version;
    return { roomId: booking.home ?? roomId, bookingId: id, standing: 'member', ifVersion };
  }

  async #ask(call: ScreenCall, request: BookingRequest, personal?: Personal): Promise<Display> {
    try {
      await this.desk.ask(call, request, personal);
    } catch (error) {
      // Its alternatives would tell of other rooms.
      if (error instanceof Problem && 'code' in error.body)
        throw new Problem(error.status, error.body.code, error.message);
      if (!(error instanceof Queued && request.type === 'CheckIn')) throw error;
    }
    return this.displays.of(call.screen);
  }
}
