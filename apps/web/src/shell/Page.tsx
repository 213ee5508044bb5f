import { Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  note?: ReactNode;
  actions?: ReactNode;
  /** For the timeline, which takes all the width that there is. */
  wide?: boolean;
  children: ReactNode;
}

export function Page({ title, note, actions, wide, children }: Props): ReactNode {
  useDocumentTitle(`${title} · Roomlog`);
  return (
    <Stack maw={wide ? undefined : 1160} mx="auto">
      <Group justify="space-between" align="flex-end">
        <div>
          <Title order={1}>{title}</Title>
          {note && (
            <Text c="dimmed" size="sm">
              {note}
            </Text>
          )}
        </div>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
