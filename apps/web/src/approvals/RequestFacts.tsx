import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { Fragment, type ReactNode } from 'react';
import { read } from '../api/queries.js';
import { formatNumber } from '../language.js';
import { layoutLabel } from '../rooms/layouts.js';
import { describeRule } from '../series/describe-rule.js';
import { nameOf } from '../session/people.js';
import { formatMoment, formatPeriod } from '../time/wall-clock.js';
import classes from './approvals.module.css';
import type { Request } from './queue.js';

export function RequestFacts({ request }: { request: Request }): ReactNode {
  const { seriesId, bookedBy, bookedFor, customer, attendees, layout, holdUntil, askedAt, note } = request;
  const { data } = useQuery({ ...read('GET /bookings/{id}', { id: seriesId ?? '' }), enabled: seriesId !== undefined });
  const facts: [term: string, value: string | undefined][] = [
    [t('When'), formatPeriod(request)],
    [t('Repeats'), seriesId && (data?.series ? describeRule(data.series.rrule) : '…')],
    [t('Asked by'), bookedBy ? nameOf(bookedBy) : undefined],
    [t('For'), bookedFor && nameOf(bookedFor)],
    [t('Asked on'), formatMoment(askedAt)],
    [t('Expires'), holdUntil && formatMoment(holdUntil)],
    [t('Customer'), customer?.name],
    [t('Email'), customer?.email],
    [t('Phone'), customer?.phone],
    [t('People'), attendees === undefined ? undefined : formatNumber(attendees)],
    [t('Layout'), layout && layoutLabel(layout)],
    [t('Note'), note],
  ];
  return (
    <dl className={classes.facts}>
      {facts
        .filter(([, value]) => value)
        .map(([term, value]) => (
          <Fragment key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
