import { Controller, Get, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { display, type Display } from '@roomlog/contracts';
import { STREAM_HEADERS } from '@roomlog/streaming';
import { TheCall } from '../access/access.js';
import { StreamQuota } from '../access/stream-quota.js';
import { Floors } from '../floors/floors.js';
import { Gives, Sends } from '../http/openapi.js';
import { Pictures } from '../pictures/pictures.js';
import { Origins } from '../web/origins.js';
import { Broadcast } from './broadcast.js';
import { Displays } from './displays.js';
import { ForScreens, requireKind, type ScreenCall } from './screen.guard.js';

/** A tablet can hold a dead stream beside its new one for a while. */
const MOST_STREAMS = 20;

@ApiTags('Screens')
@Controller('screen')
export class DisplayController {
  constructor(
    private readonly displays: Displays,
    private readonly broadcast: Broadcast,
    private readonly floors: Floors,
    private readonly pictures: Pictures,
    private readonly quota: StreamQuota,
    private readonly origins: Origins,
  ) {}

  @Get()
  @ForScreens()
  @Gives('What this screen shows', display)
  getDisplay(@TheCall() { screen }: ScreenCall): Promise<Display> {
    return this.displays.of(screen);
  }

  @Get('stream')
  @ForScreens()
  @Gives('Server-sent events: `display` with the same whenever it changes, and `pulse` with the time')
  @Sends(200, 'text/event-stream')
  streamDisplay(@TheCall() call: ScreenCall): void {
    const { screen, reply } = call;
    this.quota.take(screen.id, reply.raw, MOST_STREAMS);
    const { raw: response } = reply.hijack();
    this.broadcast.add(screen, response.writeHead(200, { ...STREAM_HEADERS, ...this.origins.corsHeaders(call) }));
  }

  @Get('floors/:id/plan')
  @ForScreens()
  @Gives("For a lobby board: the plan of one of its hotel's floors")
  @Sends(200, 'image/webp')
  getLobbyPlan(@TheCall() call: ScreenCall, @Param('id') id: string): Promise<Buffer> {
    const floor = this.floors.at(requireKind(call, 'lobby').hotelId).find((each) => each.id === id);
    return this.pictures.send(call.reply, floor?.plan?.value, id);
  }
}
