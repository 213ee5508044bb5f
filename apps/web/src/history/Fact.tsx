import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Nothing, where there is nothing to say. */
export function Fact({ label, note, children }: { label: string; note?: ReactNode; children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        {children}
        {note && (
          <Text size="sm" c="dimmed">
            {note}
          </Text>
        )}
      </dd>
    </div>
  );
}
