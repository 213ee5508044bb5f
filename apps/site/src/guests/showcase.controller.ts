import { Controller, Get, Param, Query, Res, UseGuards } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { freeTimes, freeTimesQuery, pageOf, publicHotel } from '@roomlog/contracts';
import type { FreeTimes, FreeTimesQuery, Page, PublicHotel } from '@roomlog/contracts';
import type { FastifyReply } from 'fastify';
import { Access } from '../access/access.js';
import { Gives, Sends } from '../http/openapi.js';
import { WithinAllowance } from './allowances.js';
import { PUBLIC_PATH } from './paths.js';
import { Showcase } from './showcase.js';

@ApiTags('Guests')
@Controller(PUBLIC_PATH)
@UseGuards(WithinAllowance)
export class ShowcaseController {
  constructor(private readonly showcase: Showcase) {}

  @Get('hotels/:id')
  @Access('public')
  @Gives('A hotel that takes requests from guests, and the rooms that they may ask for', publicHotel)
  getPublicHotel(@Param('id') id: string): PublicHotel {
    return this.showcase.viewOf(this.showcase.hotel(id));
  }

  @Get('hotels/:id/free-times')
  @Access('public')
  @Gives('When each of those rooms is free on a day, in quarters of an hour', pageOf(freeTimes))
  listFreeTimes(@Param('id') id: string, @Query({ schema: freeTimesQuery }) query: FreeTimesQuery): Page<FreeTimes> {
    return { items: this.showcase.freeTimes(this.showcase.hotel(id), query), next: null };
  }

  @Get('rooms/:id/photos/:photoId')
  @Access('public')
  @Gives('A photo of one of those rooms')
  @Sends(200, 'image/webp')
  async getPublicPhoto(
    @Param('id') roomId: string,
    @Param('photoId') photoId: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Buffer> {
    const photo = await this.showcase.photo(roomId, photoId);
    // No shared cache may keep it, as a photo can show people and be erased.
    void reply.type('image/webp').header('cache-control', 'private, max-age=86400');
    return photo;
  }
}
