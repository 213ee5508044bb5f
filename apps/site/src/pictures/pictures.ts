import { applyDecorators, Injectable } from '@nestjs/common';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Call } from '../access/access.js';
import { BYTES } from '../http/openapi.js';
import { readUpload } from '../http/upload.js';
import { PersonalValues } from '../replica/personal-values.js';
import { notFound } from '../requests/refusals.js';
import { encodeUpload, type Budget, type EncodedPicture } from './picture-encoder.js';

const MAX_MEBIBYTES = 25;

/** The route must be listed in `paths.ts` too. */
export function TakesPicture(): MethodDecorator {
  return applyDecorators(
    ApiConsumes('image/jpeg', 'image/png', 'image/webp', 'image/avif'),
    ApiBody({ schema: BYTES }),
  );
}

/** Photos and plans, on their way to the vault and back. */
@Injectable()
export class Pictures {
  constructor(private readonly values: PersonalValues) {}

  async uploadedIn({ raw }: Call, budget: Budget): Promise<EncodedPicture> {
    return encodeUpload(await readUpload(raw, 'A picture', MAX_MEBIBYTES), budget);
  }

  /** @param asked what to call it, if there is none */
  async send(reply: FastifyReply, value: string | undefined, asked: string): Promise<Buffer> {
    const photo = value && (await this.values.read([value])).get(value)?.photo;
    if (!photo) throw notFound('photo', asked);
    void reply.type('image/webp');
    return Buffer.from(photo, 'base64');
  }
}
