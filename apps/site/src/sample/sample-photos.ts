import type { NewRoom } from '@roomlog/contracts';
import { encodePhoto, type EncodedPhoto } from '../rooms/photo-encoder.js';
import { drawRoom, SCHEMES } from './room-drawings.js';

/** A picture for each room. Neighbours differ in colour, and each picture is drawn once. */
export function samplePhotos(rooms: readonly NewRoom[]): [roomId: string, Promise<EncodedPhoto>][] {
  const drawn = new Map<string, Promise<EncodedPhoto>>();
  return rooms.map(({ id, typeId }, index) => {
    const svg = drawRoom(typeId, SCHEMES[index % SCHEMES.length] ?? SCHEMES[0]);
    const photo = drawn.get(svg) ?? encodePhoto(Buffer.from(svg));
    drawn.set(svg, photo);
    return [id, photo];
  });
}
