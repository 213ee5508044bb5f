import { Button } from '@mantine/core';
import { IconLayoutGrid, IconListDetails } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useUser } from '../session/session.js';

/** Leads from one way of planning an event to the other. */
export function OtherWay({ to }: { to: '/events' | '/events/allocation' }): ReactNode {
  const { maySomewhere } = useUser();
  const byHand = to === '/events';
  if (!maySomewhere(byHand ? 'book' : 'serve')) return null;
  const Picture = byHand ? IconListDetails : IconLayoutGrid;
  return (
    <Button component={Link} to={to} variant="default" leftSection={<Picture size={18} />}>
      {byHand ? t('Choose rooms by hand') : t('Allocate a conference')}
    </Button>
  );
}
