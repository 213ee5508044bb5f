import type { NewRoom } from '@roomlog/contracts';
import { encodePicture, PHOTO, type EncodedPicture } from '../pictures/picture-encoder.js';
import { drawRoom, SCHEMES } from './room-drawings.js';

/** A picture for each room. Neighbours differ in colour, and each picture is drawn once. */
export function samplePhotos(rooms: readonly NewRoom[]): [roomId: string, Promise<EncodedPicture>][] {
  const drawn = new Map<string, Promise<EncodedPicture>>();
  return rooms.map(({ id, typeId }, index) => {
    const svg = drawRoom(typeId, SCHEMES[index % SCHEMES.length] ?? SCHEMES[0]);
    const photo = drawn.get(svg) ?? encodePicture(Buffer.from(svg), PHOTO);
    drawn.set(svg, photo);
    return [id, photo];
  });
}
