import { Button, Checkbox, Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { useHotel, useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Loaded } from '../shell/states.js';
import { TimeField } from '../time/TimeField.js';
import { addDays, dayOf, formatDays, nowAt, type Day } from '../time/wall-clock.js';
import { Report } from './Report.js';
import { analyticsRoute } from './routes.js';

export function AnalyticsPage(): ReactNode {
  const hotel = useHotel();
  const { may } = useUser();
  const hasSeveral = useHotels().hotels.filter(({ id }) => may('audit', id)).length > 1;
  const today = dayOf(nowAt(hotel.timeZone));
  const { from = addDays(today, -29), last = today, chain } = analyticsRoute.useSearch();
  const navigate = analyticsRoute.useNavigate();
  const change = (changes: { from?: Day; last?: Day; chain?: true }): void =>
    void navigate({ search: (search) => ({ ...search, ...changes }), replace: true });
  const query = { hotelId: chain ? undefined : hotel.id, from, to: addDays(last, 1) };
  const report = useQuery({ ...read('GET /analytics', { query }), enabled: from <= last });
  const periods: [string, number, number][] = [
    [t('Last 30 days'), -29, 0],
    [t('Last year'), -364, 0],
    [t('Next 30 days'), 0, 29],
  ];
  return (
    <Page
      title={t('Analytics')}
      note={from <= last && `${chain ? t('All your hotels') : hotel.name} · ${formatDays(from, last)}`}
    >
      <Group align="flex-end" gap="xs">
        <Group gap="xs" w={340} align="flex-start" wrap="nowrap">
          <TimeField type="date" label={t('First day')} value={from} onChange={(day) => change({ from: day })} />
          <TimeField
            type="date"
            label={t('Last day')}
            value={last}
            onChange={(day) => change({ last: day })}
            error={from > last && t('Must not be before the first')}
          />
        </Group>
        {periods.map(([label, first, final]) => (
          <Button
            key={label}
            variant="default"
            px="xs"
            onClick={() => change({ from: addDays(today, first), last: addDays(today, final) })}
          >
            {label}
          </Button>
        ))}
        {hasSeveral && (
          <Checkbox
            label={t('All your hotels')}
            mb={8}
            ms="xs"
            checked={chain ?? false}
            onChange={({ target }) => change({ chain: target.checked || undefined })}
          />
        )}
      </Group>
      {from <= last && <Loaded query={report}>{(figures) => <Report report={figures} query={query} />}</Loaded>}
    </Page>
  );
}
