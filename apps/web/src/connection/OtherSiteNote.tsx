import { Badge, Box, Tooltip } from '@mantine/core';
import { IconArrowsExchange } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useEffect, type ReactNode } from 'react';
import { fetchFrom } from '../api/exchange.js';
import { read } from '../api/queries.js';
import { moveTo, useCurrentSite } from './sites.js';
import { useStaleSince } from './staleness.js';

const LOOK_EVERY = 5000;

/** The request carries this page's position, so a site that is up but behind does not pass. */
async function returnIfUp(): Promise<void> {
  const signal = AbortSignal.timeout(LOOK_EVERY);
  const response = await fetchFrom(location.origin, '/sessions/current', { signal }).catch(() => undefined);
  if (response?.ok) moveTo(location.origin);
}

/** Says that another site is standing in, and goes back to this page's own once that is up. */
export function OtherSiteNote(): ReactNode {
  const site = useCurrentSite();
  const away = site !== location.origin;
  const stale = useStaleSince() !== undefined;
  const { data } = useQuery({ ...read('GET /sites', {}), queryKey: ['GET /sites', site], enabled: away && !stale });
  useEffect(() => {
    if (!away) return;
    const timer = setInterval(() => void returnIfUp(), LOOK_EVERY);
    return () => clearInterval(timer);
  }, [away]);
  if (!away || stale || !data) return null;
  const words = t('Your own site is down, so {{site}} stands in. Everything works as usual.', { site: data.name });
  return (
    <Tooltip label={words} multiline maw={260} events={{ hover: true, focus: true, touch: true }}>
      <Badge
        role="status"
        aria-label={words}
        tabIndex={0}
        variant="default"
        size="lg"
        px={8}
        fz="xs"
        leftSection={<IconArrowsExchange size={14} />}
        styles={{ section: { margin: 0 } }}
      >
        <Box component="span" visibleFrom="sm" ms={6}>
          {t('Via {{site}}', { site: data.name })}
        </Box>
      </Badge>
    </Tooltip>
  );
}
