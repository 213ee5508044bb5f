import { Badge, Box, Tooltip } from '@mantine/core';
import { IconArrowsExchange } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { type ReactNode } from 'react';
import { read } from '../api/queries.js';
import { useCutOffSince } from './cut-off.js';
import { useCurrentSite } from './sites.js';
import { useStaleSince } from './staleness.js';

/** Says that another site is standing in. */
export function OtherSiteNote(): ReactNode {
  const site = useCurrentSite();
  const away = site !== location.origin;
  const stale = useStaleSince() !== undefined;
  const { data } = useQuery({ ...read('GET /sites', {}), queryKey: ['GET /sites', site], enabled: away && !stale });
  const cutOff = useCutOffSince() !== undefined;
  if (!away || stale || !data) return null;
  const words = cutOff
    ? t('Your own site is down, so {{site}} stands in.', { site: data.name })
    : t('Your own site is down or cut off, so {{site}} stands in. Everything works as usual.', { site: data.name });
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
