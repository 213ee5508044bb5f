import type { RoomView } from '@roomlog/contracts';
import { useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';

/** Whether what this user books there will be a request. It only chooses words: the site's answer has the status. */
export function useNeedsApproval(room: RoomView | undefined): boolean {
  const hotel = useHotels().hotels.find(({ id }) => id === room?.hotelId);
  return !useUser().may('manage', hotel?.id) && (room?.policy?.approval ?? hotel?.policy?.approval ?? false);
}
