import { MAX_SCREENS, PAIRING_MINUTES } from '@roomlog/contracts';
import type { FinalOutcome, Refusal, ScreenRequest, ScreenTerms } from '@roomlog/contracts';
import { outOfService, type Directory } from '../directory/directory.js';
import { accept, refuse, type Context } from '../outcome.js';
import { MINUTE } from '../time/wall-clock.js';

export function decideScreen(directory: Directory, request: ScreenRequest, { number, now }: Context): FinalOutcome {
  if (request.type === 'AddScreen') {
    const refusal = whyNotAdd(directory, request.terms);
    const screen = { id: `screen-${number}`, ...request.terms, addedAt: now, revoked: false };
    return refusal ? refuse(refusal) : accept({ type: 'ScreenAdded', screen });
  }
  const screen = directory.screens.get(request.screenId);
  if (request.type === 'RevokeScreen') {
    if (!screen || screen.revoked) return refuse({ reason: 'not-found', subject: 'screen', id: request.screenId });
    return accept({ type: 'ScreenRevoked', screen: { ...screen, revoked: true } });
  }
  const isWaiting = screen && !screen.revoked && !screen.pairedAt && now <= screen.addedAt + PAIRING_MINUTES * MINUTE;
  return isWaiting
    ? accept({ type: 'ScreenPaired', screen: { ...screen, pairedAt: now } })
    : refuse({ reason: 'code-spent' });
}

function whyNotAdd({ hotels, rooms, screens }: Directory, { kind, hotelId, roomId }: ScreenTerms): Refusal | undefined {
  if ((kind === 'door') !== (roomId !== undefined)) return { reason: 'needs-a-room' };
  if (roomId && rooms.get(roomId)?.hotelId !== hotelId) return { reason: 'not-found', subject: 'room', id: roomId };
  const others = [...screens.values()].filter((screen) => screen.hotelId === hotelId && !screen.revoked);
  if (others.length >= MAX_SCREENS) return { reason: 'too-many-screens' };
  return roomId ? outOfService(rooms, 'room', roomId) : outOfService(hotels, 'hotel', hotelId);
}
