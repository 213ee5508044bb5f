import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';

export function Brand({ size = 30, compact }: { size?: number; compact?: boolean }): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap">
      <img src="/icon.svg" alt="" width={size} height={size} />
      <Text fw={700} fz={size * 0.62} lts={-0.3} visibleFrom={compact ? 'sm' : undefined}>
        Roomlog
      </Text>
    </Group>
  );
}
