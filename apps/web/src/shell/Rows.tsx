import { Group, Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './Rows.module.css';

export function Rows({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Paper component="ul" withBorder className={classes.rows} aria-label={label}>
      {children}
    </Paper>
  );
}

interface Props {
  title: ReactNode;
  facts?: (string | false | null | undefined)[];
  /** Below the facts. */
  more?: ReactNode;
  /** Its buttons. */
  children?: ReactNode;
}

export function Row({ title, facts = [], more, children }: Props): ReactNode {
  return (
    <li>
      <div className={classes.words}>
        <Group gap="xs" fw={600}>
          {title}
        </Group>
        <Text size="sm" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
        {more}
      </div>
      <Group gap={6}>{children}</Group>
    </li>
  );
}
