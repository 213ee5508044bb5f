import { Controller, Delete, Get, Param, Post } from '@nestjs/common';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import { id, roomView } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Lookup } from '../directory/lookup.js';
import { BYTES, Gives, Sends, Writes } from '../http/openapi.js';
import { readUpload } from '../http/upload.js';
import { PersonalValues } from '../replica/personal-values.js';
import { Positions } from '../replica/positions.js';
import { Desk } from '../requests/desk.js';
import { notFound } from '../requests/refusals.js';
import type { AnswerBody } from '../requests/replies.js';
import { encodeUpload } from './photo-encoder.js';

const MAX_MEBIBYTES = 25;

@Controller('rooms/:id/photos')
export class PhotosController {
  constructor(
    private readonly desk: Desk,
    private readonly lookup: Lookup,
    private readonly positions: Positions,
    private readonly values: PersonalValues,
  ) {}

  @Post()
  @Access('manage')
  @Writes('Add a photo to a room. It is re-encoded to fit one record', roomView, 201)
  @ApiConsumes('image/jpeg', 'image/png', 'image/webp', 'image/avif')
  @ApiBody({ schema: BYTES })
  async addPhoto(@TheCall() call: Call, @Param('id') roomId: string): Promise<AnswerBody> {
    await this.lookup.room(roomId, call.caller, 'manage');
    const { photoId, photo } = await encodeUpload(await readUpload(call.raw, 'A photo', MAX_MEBIBYTES));
    return this.desk.ask(call, { type: 'AddRoomPhoto', roomId, photoId }, { photo });
  }

  @Get(':photoId')
  @Access('view')
  @Gives("One of a room's photos, which never changes")
  @Sends(200, 'image/webp')
  async getPhoto(
    @TheCall() { caller, reply }: Call,
    @Param('id') roomId: string,
    @Param('photoId') photoId: string,
  ): Promise<Buffer> {
    const find = async (): Promise<string | undefined> =>
      (await this.lookup.room(roomId, caller, 'view')).photos?.find((photo) => photo.id === photoId)?.value;
    const value = (await find()) ?? (await this.positions.catchUp().then(find));
    const photo = value && (await this.values.read([value])).get(value)?.photo;
    if (!photo) throw notFound('photo', photoId);
    void reply.type('image/webp').header('cache-control', 'private, max-age=31536000, immutable');
    return Buffer.from(photo, 'base64');
  }

  @Delete(':photoId')
  @Access('manage')
  @Writes('Remove a photo from a room', roomView)
  async removePhoto(
    @TheCall() call: Call,
    @Param('id') roomId: string,
    @Param('photoId', { schema: id }) photoId: string,
  ): Promise<AnswerBody> {
    await this.lookup.room(roomId, call.caller, 'manage');
    return this.desk.ask(call, { type: 'RemoveRoomPhoto', roomId, photoId });
  }
}
