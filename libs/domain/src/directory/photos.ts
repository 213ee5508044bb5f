import { MAX_PHOTOS, type DirectoryEvent, type Refusal, type RequestOf, type Room } from '@roomlog/contracts';

/** @param value the vault value that will hold an added photo */
export function changePhotos(
  room: Room,
  { type, photoId }: RequestOf<'AddRoomPhoto' | 'RemoveRoomPhoto'>,
  value: string,
): DirectoryEvent | Refusal {
  const { photos = [] } = room;
  const index = photos.findIndex(({ id }) => id === photoId);
  if (type === 'RemoveRoomPhoto') {
    if (index < 0) return { reason: 'not-found', subject: 'photo', id: photoId };
    return { type: 'RoomChanged', room: { ...room, photos: photos.toSpliced(index, 1) } };
  }
  if (index < 0 && photos.length >= MAX_PHOTOS) return { reason: 'too-many-photos' };
  // A picture that the room already has keeps its place.
  const photo = { id: photoId, value };
  return { type: 'RoomChanged', room: { ...room, photos: index < 0 ? [...photos, photo] : photos.with(index, photo) } };
}
