import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { Page } from '../shell/Page.js';
import { Loaded } from '../shell/states.js';
import { eventRoute } from './routes.js';

export function EventPage(): ReactNode {
  const { id } = eventRoute.useParams();
  const query = useQuery(read('GET /events/{id}', { id }));
  return (
    <Page title={t('Event {{id}}', { id })}>
      <Loaded query={query}>{({ title }) => title}</Loaded>
    </Page>
  );
}
