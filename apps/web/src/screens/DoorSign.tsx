import type { Display, Door, SignMeeting } from '@roomlog/contracts';
import { useMutation } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { explain } from '../api/problem.js';
import { dayOf, formatClock, formatPeriodOn, nowAt } from '../time/wall-clock.js';
import { doorStateAt } from './door-state.js';
import type { Link } from './follow.js';
import classes from './screen.module.css';
import { ask, remember } from './tablet.js';

/** A refusal, or a question, goes by itself. */
const SHOWN_FOR = 10_000;

interface Props {
  door: Door;
  now: number;
  link: Link | undefined;
  timeZone: string;
}

const titleOf = ({ title }: SignMeeting): string => title ?? t('Reserved');

export function DoorSign({ door, now, link, timeZone }: Props): ReactNode {
  const { state, running, coming, toCheckIn, until, lengths } = doorStateAt(door, now);
  const today = dayOf(nowAt(timeZone, now));
  const [asked, setAsked] = useState({ id: '', at: 0 });
  const {
    mutate: act,
    isPending,
    error,
    reset,
  } = useMutation({
    mutationFn: (step: () => Promise<Display>) => step(),
    onSuccess: (display) => remember({ display }),
    onError: () => void setTimeout(() => reset(), SHOWN_FOR),
  });
  const button = (label: string, step: () => Promise<Display>, worksCutOff = false): ReactNode => (
    <button
      key={label}
      type="button"
      disabled={isPending || !(link === 'live' || (worksCutOff && link === 'cut-off'))}
      onClick={() => act(step)}
    >
      {label}
    </button>
  );

  function actions(): ReactNode {
    if (!running) {
      const offered = state === 'free' && door.bookable ? lengths : [];
      return offered.map((minutes) =>
        button(t('Book {{minutes}} min', { minutes }), () => ask('POST /screen/bookings', { body: { minutes } })),
      );
    }
    const { id, isOwn } = running;
    if (!isOwn) return null;
    return (
      <>
        {lengths
          .slice(0, 1)
          .map((minutes) =>
            button(t('Extend {{minutes}} min', { minutes }), () =>
              ask('POST /screen/bookings/{id}/extend', { id, body: { minutes } }),
            ),
          )}
        {asked.id === id && now - asked.at < SHOWN_FOR ? (
          button(t('Yes, end it now'), () =>
            ask('POST /screen/bookings/{id}/end', { id }).finally(() => setAsked({ id: '', at: 0 })),
          )
        ) : (
          <button type="button" disabled={link !== 'live'} onClick={() => setAsked({ id, at: now })}>
            {t('End early')}
          </button>
        )}
      </>
    );
  }

  const freeUntil =
    state === 'free' && until && dayOf(until) === today && t('until {{time}}', { time: formatClock(until) });
  const next = coming.slice(0, 3);
  return (
    <main className={classes.door}>
      <section className={classes.now} data-state={state} data-stale={link === 'lost' || undefined}>
        <div>
          <h2>{{ free: t('Free'), taken: t('In use'), closed: t('Closed') }[state]}</h2>
          <p className={classes.title} dir="auto">
            {running ? titleOf(running) : freeUntil}
          </p>
          <p>{running && formatPeriodOn(today, running)}</p>
          <p>{toCheckIn?.checkInBy && t('Check in by {{time}}', { time: formatClock(toCheckIn.checkInBy) })}</p>
        </div>
        <p role="alert" className={classes.refusal}>
          {error && explain(error)}
        </p>
        <div className={classes.buttons}>
          {toCheckIn &&
            button(
              toCheckIn === running
                ? t('Check in')
                : t('Check in for {{time}}', { time: formatClock(toCheckIn.start) }),
              () => ask('POST /screen/bookings/{id}/check-in', { id: toCheckIn.id }),
              true,
            )}
          {actions()}
        </div>
      </section>
      <section className={classes.next}>
        <h2>{t('Next')}</h2>
        {next.length === 0 && <p>{t('Nothing more is booked.')}</p>}
        {next.map((meeting) => (
          <p key={meeting.id}>
            {formatPeriodOn(today, meeting)}
            <strong dir="auto">{titleOf(meeting)}</strong>
          </p>
        ))}
      </section>
    </main>
  );
}
