import { Button, Group } from '@mantine/core';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';

interface Paging {
  /** For the list's query. */
  page: { limit: number; cursor: string | undefined };
  /** The buttons below a page, given its `next`. */
  pager: (next: string | null) => ReactNode;
}

/** For a list whose newest come first. One page at a time, so that a live reload costs one request. */
export function usePaging(limit: number): Paging {
  const [cursors, setCursors] = useState<string[]>([]);
  function turn(to: string[]): void {
    setCursors(to);
    scrollTo(0, 0);
  }
  const pager = (next: string | null): ReactNode =>
    (next !== null || cursors.length > 0) && (
      <Group justify="center" gap="xs">
        <Button variant="default" disabled={cursors.length === 0} onClick={() => turn(cursors.slice(0, -1))}>
          {t('Newer')}
        </Button>
        <Button variant="default" disabled={!next} onClick={() => next && turn([...cursors, next])}>
          {t('Older')}
        </Button>
      </Group>
    );
  return { page: { limit, cursor: cursors.at(-1) }, pager };
}
