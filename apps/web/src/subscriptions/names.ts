import type { Interest, Person } from '@roomlog/contracts';
import { useQueries, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { read, readAll } from '../api/queries.js';
import { useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { conditionsOf, valuesIn } from './conditions.js';

/** Puts names to ids. What is retired, or out of the user's sight, goes by its id. */
export type Names = Record<'hotel' | 'room' | 'type' | 'user', (id: string) => string>;

const among =
  (all: readonly { id: string; name: string }[] | undefined) =>
  (id: string): string =>
    all?.find((each) => each.id === id)?.name ?? id;

function usersIn({ filter, pattern }: Interest): string[] {
  const parts = !pattern ? [] : pattern.kind === 'times' ? [pattern.of] : [pattern.first, pattern.second];
  return [filter, ...parts]
    .flatMap((each) => conditionsOf(each))
    .flatMap(({ field, value }) => (field === 'userId' ? valuesIn(value).map(String) : []));
}

/** From every hotel at which the user may look colleagues up. Without a search, nobody. */
export function useColleagues(search: { q: string } | { ids: string } | undefined): Person[] {
  const { may } = useUser();
  const hotels = useHotels().hotels.filter(({ id }) => search && may('serve', id));
  const answers = useQueries({
    queries: hotels.map(({ id }) => read('GET /colleagues', { query: { hotelId: id, ...search } })),
  });
  return [...new Map(answers.flatMap(({ data }) => data?.items ?? []).map((each) => [each.id, each])).values()];
}

const MOST_COLLEAGUES = 100;

/** Colleagues are looked up only as far as `interests` name them. */
export function useNames(interests: readonly Interest[] = []): Names {
  const user = useUser();
  const { hotels } = useHotels();
  const enabled = hotels.length > 0;
  const { data: rooms } = useQuery({ ...readAll('GET /rooms', { query: { desks: 'true' } }), enabled });
  const { data: types } = useQuery({ ...readAll('GET /room-types', { query: {} }), enabled });
  const ids = [...new Set(interests.flatMap(usersIn))].slice(0, MOST_COLLEAGUES).join();
  const colleagues = useColleagues(ids ? { ids } : undefined);
  return {
    hotel: among(hotels),
    room: among(rooms),
    type: among(types),
    user: among([{ id: user.id, name: t('me') }, ...colleagues]),
  };
}
