import { Box, Button } from '@mantine/core';
import { IconHistoryToggle } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { timelineRoute } from './routes.js';

/** The way into the past, which begins at this very moment, and out again. */
export function TravelButton(): ReactNode {
  const navigate = timelineRoute.useNavigate();
  const isPast = timelineRoute.useSearch({ select: ({ asOf }) => asOf !== undefined });
  function toggle(): void {
    const asOf = isPast ? undefined : new Date().toISOString();
    void navigate({ search: (search) => ({ ...search, asOf }), resetScroll: false });
  }
  return (
    <Button
      variant={isPast ? 'light' : 'default'}
      color="orange"
      px="xs"
      aria-label={t('Time travel')}
      title={t('Time travel')}
      aria-pressed={isPast}
      onClick={toggle}
    >
      <IconHistoryToggle size={18} stroke={1.7} />
      <Box component="span" ms={8} visibleFrom="lg">
        {t('Time travel')}
      </Box>
    </Button>
  );
}
