import { Anchor, Button, Text } from '@mantine/core';
import type { SeriesView } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import classes from './booking.module.css';
import { isOver, StatusBadge, whenOf } from './labels.js';

const AT_FIRST = 8;

/** A few of a series' dates, around the one on show or else the next, and all of them on demand. */
export function SeriesDates({ series: { occurrences }, shownId }: { series: SeriesView; shownId: string }): ReactNode {
  const [unfolded, setUnfolded] = useState(false);
  const shown = occurrences.findIndex(({ id }) => id === shownId);
  const middle = shown >= 0 ? shown : occurrences.findIndex((each) => !isOver(each));
  const first = Math.max(Math.min(middle - 2, occurrences.length - AT_FIRST), 0);
  const dates = unfolded ? occurrences : occurrences.slice(first, first + AT_FIRST);
  return (
    <>
      <ul className={classes.dates} aria-label={t('Dates')}>
        {dates.map((date) => (
          <li key={date.id}>
            {date.id === shownId ? (
              <Text size="sm" fw={600} aria-current="page">
                {whenOf(date).join(' · ')}
              </Text>
            ) : (
              <Anchor size="sm" renderRoot={(props) => <Link to="/bookings/$id" params={{ id: date.id }} {...props} />}>
                {whenOf(date).join(' · ')}
              </Anchor>
            )}
            <StatusBadge booking={date} />
          </li>
        ))}
      </ul>
      {occurrences.length > AT_FIRST && (
        <Button variant="default" size="xs" mt="sm" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? t('Show fewer') : t('Show all {{number}} dates', { number: occurrences.length })}
        </Button>
      )}
    </>
  );
}
