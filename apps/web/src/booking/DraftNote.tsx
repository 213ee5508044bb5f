import { Text } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useNow } from '../time/now.js';
import { wallTimeOf } from '../time/wall-clock.js';

export function DraftNote({ keptUntil, timeZone }: { keptUntil: string; timeZone: string }): ReactNode {
  if (useNow(timeZone) >= wallTimeOf(keptUntil)) return null;
  return (
    <Text size="xs" c="dimmed" ml="auto" py={4}>
      <IconLock size={13} aria-hidden style={{ verticalAlign: -2 }} /> {t('Kept for you while you type')}
    </Text>
  );
}
