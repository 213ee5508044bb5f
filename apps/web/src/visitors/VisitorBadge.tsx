import type { Badge } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { QrCode } from '../shell/QrCode.js';
import { formatDay } from '../time/wall-clock.js';
import classes from './badge.module.css';

/** The size of a bank card. Its code signs them out. */
export function VisitorBadge({
  badge: { name, company, host, date, pass },
  hotel,
}: {
  badge: Badge;
  hotel: string;
}): ReactNode {
  return (
    <div className={classes.badge}>
      <header>
        <b>{t('Visitor')}</b> {hotel}
      </header>
      <div>
        <strong dir="auto">{name}</strong>
        <div dir="auto">{company}</div>
        <small>{host && t('Host: {{name}}', { name: host.name })}</small>
        <small>{formatDay(date)}</small>
      </div>
      <QrCode text={pass} label={t('Visitor pass')} size="28mm" />
    </div>
  );
}
