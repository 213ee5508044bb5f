import type { Contest } from '@roomlog/contracts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { readAll } from '../api/queries.js';
import { useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';

/** What awaits the user's decision at the chosen hotel. The page and the navigation's count share one reading. */
export function usePendingContests(): UseQueryResult<Contest[]> {
  const hotelId = useHotels().hotel?.id;
  const { may } = useUser();
  return useQuery({
    ...readAll('GET /approvals', { query: { hotelId } }),
    enabled: hotelId !== undefined && may('manage', hotelId),
  });
}
