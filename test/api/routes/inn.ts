import type { MailServer } from '../../system/mail-server.js';
import { askAsGuest, aWish, follow } from '../guest.js';
import type { Stage } from './stage.js';

/** A hotel that is open to guests. It is none of the others, whose names the public must not learn. */
export async function openInn(stage: Stage, smtp: MailServer) {
  const [site] = stage.system.sites;
  const { id } = await stage.post('/hotels', { ...stage.aHotel(), guestBooking: true });
  const roomId = await stage.room({ hotelId: id, name: 'Parlour' });
  const added = stage.system.admin.post(`/rooms/${roomId}/photos`).type('png');
  const { body } = await added.send(await stage.picture()).expect(201);
  const { token } = await askAsGuest(site, smtp, { roomId, ...stage.hour() });
  await follow(site, 'confirm', token);
  return {
    id,
    photo: { id: roomId, photoId: body.photos[0] as string },
    link: { token },
    aWish: () => aWish({ roomId, ...stage.hour() }),
  };
}
