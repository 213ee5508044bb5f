import { Anchor } from '@mantine/core';
import { IconCalendarQuestion } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { Page } from '../shell/Page.js';
import { Empty, Loaded } from '../shell/states.js';

interface Props {
  title: string;
  /** What to say if there is no such thing. */
  unknown: string;
  query: UseQueryResult;
}

/** The page of a confirmation number, until there is something to show. */
export function NotLoaded({ title, unknown, query }: Props): ReactNode {
  return (
    <Page title={title}>
      {problemIn(query.error)?.status === 404 ? (
        <Empty icon={IconCalendarQuestion} title={unknown}>
          <Anchor component={Link} to="/bookings">
            {t('Search bookings')}
          </Anchor>
        </Empty>
      ) : (
        <Loaded query={query}>{() => null}</Loaded>
      )}
    </Page>
  );
}
