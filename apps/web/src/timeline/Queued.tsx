import type { NewEvent } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { isQueued, useQueue, type Entry } from '../queue/queue.js';
import classes from '../queue/queue.module.css';
import { useBoard, type Lane, type Place } from './board.js';
import { dayAndTimesOf, overlap, type Period } from './period.js';

// What waits in a site's queue. It holds no room, so it is in nothing's way.

interface Asked extends Place {
  readonly key: string;
  readonly title: string;
}

function placesOf(entry: Entry): Asked[] {
  const places: readonly Place[] = (entry.typed as Partial<NewEvent> | undefined)?.parts ?? [entry];
  const title = entry.title ?? t('Meeting');
  return places.map(({ roomId, start, end }, part) => ({
    roomId,
    start,
    end,
    title,
    key: entry.site + entry.id + part,
  }));
}

function useAsked(): Asked[] {
  const { entries } = useQueue();
  if (useBoard().past) return [];
  return entries.filter((entry) => isQueued(entry) && entry.kind !== 'check-in').flatMap(placesOf);
}

export function QueuedBands({ lane: { room, axis }, taken }: { lane: Lane; taken: readonly Period[] }): ReactNode {
  const here = useAsked().filter((asked) => asked.roomId === room.id && axis.shows(asked));
  return here.map((asked, index) => {
    const summary = `${t('Queued, not confirmed')}: ${asked.title}, ${dayAndTimesOf(asked)}`;
    const behind = [...taken, ...here.slice(0, index)].some((other) => overlap(other, asked));
    return (
      <Link
        key={asked.key}
        to="/queue"
        className={classes.band}
        style={axis.styleOf(asked)}
        title={summary}
        aria-label={summary}
        draggable={false}
        data-low={behind || undefined}
      >
        <b>{t('Queued')}</b>
        <small>{t('Not confirmed')}</small>
      </Link>
    );
  });
}

/** Above the agenda, and not among its bookings. */
export function AgendaQueued(): ReactNode {
  const { range, rooms, roomName } = useBoard();
  return useAsked()
    .filter((asked) => rooms.some(({ id }) => id === asked.roomId))
    .filter((asked) => overlap(asked, { start: range.from, end: range.to }))
    .map((asked) => (
      <Link key={asked.key} to="/queue" className={classes.ticket}>
        {t('Queued, not confirmed')}: {asked.title}
        <small>
          {roomName(asked.roomId)} · {dayAndTimesOf(asked)}
        </small>
      </Link>
    ));
}
