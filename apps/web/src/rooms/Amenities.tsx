import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatNumber } from '../language.js';
import classes from './rooms.module.css';
import { describeAmenity } from './usual-amenities.js';

interface Props {
  amenities: readonly string[];
  /** Those past it are only counted. */
  limit?: number;
}

export function Amenities({ amenities, limit = Infinity }: Props): ReactNode {
  if (amenities.length === 0) return null;
  const described = amenities.map(describeAmenity);
  const rest = described.slice(limit).map(({ label }) => label);
  return (
    <ul className={classes.amenities} aria-label={t('Amenities')}>
      {described.slice(0, limit).map(({ label, icon: Picture }) => (
        <li key={label}>
          {Picture && <Picture size={14} stroke={1.7} aria-hidden />}
          {label}
        </li>
      ))}
      {rest.length > 0 && <li title={rest.join(', ')}>+{formatNumber(rest.length)}</li>}
    </ul>
  );
}
