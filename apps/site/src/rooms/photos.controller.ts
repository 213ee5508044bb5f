import { Controller, Delete, Get, Param, Post } from '@nestjs/common';
import { id, roomView } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Sends, Writes } from '../http/openapi.js';
import { PHOTO } from '../pictures/picture-encoder.js';
import { Pictures, TakesPicture } from '../pictures/pictures.js';
import { Positions } from '../replica/positions.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';

@Controller('rooms/:id/photos')
export class PhotosController {
  constructor(
    private readonly desk: Desk,
    private readonly lookup: Lookup,
    private readonly positions: Positions,
    private readonly pictures: Pictures,
  ) {}

  @Post()
  @Access('manage')
  @Writes('Add a photo to a room. It is re-encoded to fit one record', roomView, 201)
  @TakesPicture()
  async addPhoto(@TheCall() call: Call, @Param('id') roomId: string): Promise<AnswerBody> {
    await this.lookup.room(roomId, call.caller, 'manage');
    const { id: photoId, photo } = await this.pictures.uploadedIn(call, PHOTO);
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
    void reply.header('cache-control', 'private, max-age=31536000, immutable');
    return this.pictures.send(reply, value, photoId);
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
