import { Center, Paper, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Brand } from '../shell/Brand.js';

/** The frame of the pages that come before signing in. */
export function Doorway({ title, note, children }: { title: string; note?: string; children: ReactNode }): ReactNode {
  useDocumentTitle(`${title} · Roomlog`);
  return (
    <Center component="main" mih="100dvh" p="md" bg="var(--roomlog-canvas)">
      <Stack w="100%" maw={380} gap="lg">
        <Center>
          <Brand size={40} />
        </Center>
        <Paper withBorder shadow="sm" p="xl">
          <Stack>
            <div>
              <Title order={1}>{title}</Title>
              <Text c="dimmed" size="sm" style={{ overflowWrap: 'anywhere' }}>
                {note}
              </Text>
            </div>
            {children}
          </Stack>
        </Paper>
      </Stack>
    </Center>
  );
}
