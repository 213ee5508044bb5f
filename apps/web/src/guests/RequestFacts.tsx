import type { GuestRequestView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatNumber } from '../language.js';
import { layoutLabel } from '../rooms/layouts.js';
import { dayOf, formatDay, formatPeriodOn } from '../time/wall-clock.js';
import classes from './guests.module.css';

export function RequestFacts({ request }: { request: GuestRequestView }): ReactNode {
  const { reason, roomName, start, attendees, layout, purpose, name, reference } = request;
  const facts: [term: string, value: string | undefined][] = [
    [t('Reason'), reason],
    [t('Room'), roomName],
    [t('Date'), formatDay(start)],
    [t('Time'), formatPeriodOn(dayOf(start), request)],
    [t('People'), attendees === undefined ? undefined : formatNumber(attendees)],
    [t('Layout'), layout && layoutLabel(layout)],
    [t('Purpose'), purpose],
    [t('Name'), name],
    [t('Reference'), reference],
  ];
  return (
    <dl className={classes.facts}>
      {facts
        .filter(([, value]) => value)
        .map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
