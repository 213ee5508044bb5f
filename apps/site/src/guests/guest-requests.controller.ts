import { Body, Controller, Ip, Post, UseGuards } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { guestLink, guestRequestView, guestWish, linkSentView } from '@roomlog/contracts';
import type { GuestLink, GuestRequestView, GuestWish, LinkSentView } from '@roomlog/contracts';
import { Access } from '../access/access.js';
import { Gives, Refuses } from '../http/openapi.js';
import { WithinAllowance } from './allowances.js';
import { Enquiries } from './enquiries.js';
import { GuestRequests } from './guest-requests.js';
import { PUBLIC_PATH } from './paths.js';

/** A link's token goes in the body, to stay out of logs. */
@ApiTags('Guests')
@Controller(`${PUBLIC_PATH}/requests`)
@UseGuards(WithinAllowance)
export class GuestRequestsController {
  constructor(
    private readonly enquiries: Enquiries,
    private readonly requests: GuestRequests,
  ) {}

  @Post()
  @Access('public')
  @Gives('Ask for a room as a guest. It mails a link, and keeps and blocks nothing', linkSentView)
  @Refuses(404, 409, 422)
  askAsGuest(@Body({ schema: guestWish }) body: GuestWish, @Ip() ip: string): Promise<LinkSentView> {
    return this.enquiries.take(body, ip);
  }

  @Post('state')
  @Access('public')
  @Gives("How the request behind a guest's link stands. It changes nothing", guestRequestView)
  @Refuses(404)
  showGuestRequest(@Body({ schema: guestLink }) { token }: GuestLink): Promise<GuestRequestView> {
    return this.requests.show(token);
  }

  @Post('confirm')
  @Access('public')
  @Gives('Put that request into the approval queue. It is safe to send again', guestRequestView)
  @Refuses(404, 409, 410, 422)
  confirmGuestRequest(@Body({ schema: guestLink }) { token }: GuestLink): Promise<GuestRequestView> {
    return this.requests.confirm(token);
  }

  @Post('cancel')
  @Access('public')
  @Gives('Cancel it, within the cancellation rules. It is safe to send again', guestRequestView)
  @Refuses(404, 409, 410, 422)
  cancelGuestRequest(@Body({ schema: guestLink }) { token }: GuestLink): Promise<GuestRequestView> {
    return this.requests.cancel(token);
  }
}
