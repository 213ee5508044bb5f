import { Stack, Text } from '@mantine/core';
import type { StatusView } from '@roomlog/contracts';
import { useQueries } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { knownSites } from '../../connection/sites.js';
import { useHotels } from '../../hotels/hotels.js';
import { Card } from '../../shell/Card.js';
import { Rows } from '../../shell/Rows.js';
import { Loading } from '../../shell/states.js';
import { formatAge } from '../../time/duration.js';
import { askSite } from './ask-site.js';
import { SiteRow } from './SiteRow.js';

const REFRESH_EVERY = 3000;

export function Status(): ReactNode {
  const { hotels } = useHotels();
  const asked = useQueries({
    queries: knownSites().map((url) => ({
      queryKey: ['GET /status', url],
      queryFn: () => askSite(url),
      refetchInterval: REFRESH_EVERY,
    })),
  });
  const reports = asked.flatMap(({ data }) => data ?? []);
  if (reports.length === 0) return <Loading />;
  const statuses = reports.flatMap(({ status }) => status ?? []);
  const [furthest] = statuses.toSorted((a, b) => b.decisions - a.decisions);
  const named = new Set(hotels.flatMap(({ site }) => site ?? []));
  const unseen =
    reports.length < asked.length ? [] : [...named].filter((name) => !statuses.some(({ site }) => site === name));
  return (
    <Stack>
      <Card title={t('Sites')} note={t('This browser asks each of them every few seconds.')}>
        <Rows label={t('Sites')}>
          {reports.map((report) => (
            <SiteRow key={report.url} report={report} />
          ))}
        </Rows>
        {unseen.length > 0 && (
          <Text size="sm">
            {t('Hotels name these sites, which have not answered: {{names}}', { names: unseen.join(', ') })}
          </Text>
        )}
      </Card>
      {furthest && <Outbox {...furthest.outbox} />}
    </Stack>
  );
}

function Outbox({ pending, failed, oldestSeconds }: StatusView['outbox']): ReactNode {
  const facts = [
    t('Yet to be sent: {{pending, number}}', { pending }),
    pending > 0 && t('The oldest was queued {{age}}', { age: formatAge(1000 * oldestSeconds) }),
    t('Given up: {{failed, number}}', { failed }),
  ];
  return (
    <Card title={t('Mail and webhooks')}>
      <Text>{facts.filter(Boolean).join(' · ')}</Text>
    </Card>
  );
}
