import {
  IconBolt,
  IconCalendarTime,
  IconChecks,
  IconHistory,
  IconHourglass,
  IconListSearch,
  IconPresentation,
  IconSearch,
  IconSettings,
} from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { usePendingContests } from '../approvals/pending.js';
import { countAskers } from '../approvals/queue.js';
import { useQueue } from '../queue/queue.js';
import { useUser } from '../session/session.js';
import { buildingPlaces, type Place } from './building-places.js';
import { Count } from './Count.js';
import classes from './Shell.module.css';

/** A column beside the page on a desk, and a row of tabs below it on a phone. */
export function Navigation(): ReactNode {
  const { maySomewhere } = useUser();
  const queued = useQueue().entries.length;
  const building = buildingPlaces();
  const places: Place[] = [
    { to: '/', label: t('Timeline'), icon: IconCalendarTime, needs: 'view' },
    { to: '/find', label: t('Find a room'), icon: IconSearch, needs: 'book' },
    { to: '/now', label: t('Book now'), icon: IconBolt, needs: 'book' },
    { to: '/events', label: t('Events'), icon: IconPresentation, needs: 'book' },
    { to: '/bookings', label: t('Bookings'), icon: IconHistory, needs: 'view' },
    { to: '/queue', label: t('Queued'), icon: IconHourglass, needs: 'view' },
    { to: '/approvals', label: t('Approvals'), icon: IconChecks, needs: 'manage' },
    ...building,
    { to: '/audit', label: t('Audit'), icon: IconListSearch, needs: 'audit' },
    { to: '/admin', label: t('Admin'), icon: IconSettings, needs: 'manage' },
  ];
  // A manager's tabs fill a phone, so there the audit is in the user's menu, and Admin gives way to the queue.
  const inMenu = (to: string): boolean =>
    building.some((place) => place.to === to) ||
    (to === '/audit' && maySomewhere('manage')) ||
    (to === '/admin' && queued > 0);
  const classOf = (to: string): string =>
    inMenu(to) ? `${classes.place} mantine-visible-from-sm` : `${classes.place}`;
  return (
    <nav className={classes.navigation} aria-label={t('Main')}>
      {places
        .filter(({ to, needs }) => maySomewhere(needs) && (to !== '/queue' || queued > 0))
        .map(({ to, label, icon: Picture }) => (
          <Link key={to} to={to} className={classOf(to)} activeOptions={{ exact: to === '/', includeSearch: false }}>
            <Picture size={20} stroke={1.7} />
            {label}
            {to === '/queue' && <Count count={queued} />}
            {to === '/approvals' && <PendingCount />}
          </Link>
        ))}
    </nav>
  );
}

function PendingCount(): ReactNode {
  const askers = countAskers(usePendingContests().data ?? []);
  return <Count count={askers} role="img" aria-label={t('{{number}} waiting', { number: askers })} />;
}
