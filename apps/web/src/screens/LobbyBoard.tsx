import type { FloorView, Lobby } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Unreachable } from '../api/problem.js';
import { Drawing, Outline } from '../floors/Drawing.js';
import { largestFirst } from '../floors/geometry.js';
import { dayOf, formatPeriodOn, nowAt } from '../time/wall-clock.js';
import classes from './screen.module.css';
import { fetchAsTablet } from './tablet.js';

const ON_A_PAGE = 7;
const PAGE_FOR = 12_000;

type Event = Lobby['events'][number];

/** A hall that is not drawn is found by its sections. */
const isIn = (event: Event, roomId: string): boolean =>
  event.roomId === roomId || (event.sections?.includes(roomId) ?? false);

/** Pages turn by themselves. Each has the events of one floor, beside its plan. */
export function LobbyBoard({ lobby, now, timeZone }: { lobby: Lobby; now: number; timeZone: string }): ReactNode {
  const today = dayOf(nowAt(timeZone, now));
  const events = lobby.events.filter(({ start, end }) => dayOf(start) <= today && Date.parse(end) > now);
  const floorOf = (event: Event): FloorView | undefined =>
    lobby.floors.find(({ shapes }) => shapes.some(({ roomId }) => isIn(event, roomId)));
  const pages = [...lobby.floors, undefined].flatMap((floor) => {
    const there = events.filter((event) => floorOf(event) === floor);
    return Array.from({ length: Math.ceil(there.length / ON_A_PAGE) }, (_, page) => ({
      floor,
      shown: there.slice(page * ON_A_PAGE, (page + 1) * ON_A_PAGE),
    }));
  });
  const number = Math.floor(now / PAGE_FOR) % Math.max(1, pages.length);
  const { floor, shown = [] } = pages[number] ?? {};
  return (
    <main className={classes.lobby}>
      <section>
        <h2>
          {[t('Today'), floor?.name].filter(Boolean).join(' · ')}
          {pages.length > 1 && <small>{t('{{number}} of {{all}}', { number: number + 1, all: pages.length })}</small>}
        </h2>
        {shown.length === 0 && <p>{t('No more events today.')}</p>}
        <ul>
          {shown.map((event) => (
            <li key={event.id} data-running={Date.parse(event.start) <= now || undefined}>
              <strong dir="auto">{event.title}</strong>
              <b>{event.room}</b>
              <span>{formatPeriodOn(today, event)}</span>
            </li>
          ))}
        </ul>
      </section>
      {floor && <Plan floor={floor} events={shown} />}
    </main>
  );
}

function Plan({ floor, events }: { floor: FloorView; events: readonly Event[] }): ReactNode {
  // An image element could not send the screen's token.
  const { data: picture } = useQuery({
    queryKey: ['plan', floor.id, floor.plan?.id],
    enabled: floor.plan !== undefined,
    staleTime: Infinity,
    gcTime: Infinity,
    refetchInterval: ({ state }) => !state.data && PAGE_FOR / 4,
    async queryFn() {
      const response = await fetchAsTablet(`/screen/floors/${floor.id}/plan`);
      if (!response.ok) throw new Unreachable();
      return URL.createObjectURL(await response.blob());
    },
  });
  return (
    <Drawing floor={floor} picture={picture} role="img" aria-label={floor.name}>
      {largestFirst(floor.shapes).map((shape) => {
        const event = events.find((each) => isIn(each, shape.roomId));
        return event && <Outline key={shape.roomId} {...{ floor, shape }} tone="drawn" name={event.room} />;
      })}
    </Drawing>
  );
}
