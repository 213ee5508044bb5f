import { Button, Paper, Text, Title } from '@mantine/core';
import type { FeedView } from '@roomlog/contracts';
import { IconCalendarShare, IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Empty, Loaded } from '../shell/states.js';
import classes from '../subscriptions/subscriptions.module.css';
import { FeedForm } from './FeedForm.js';
import { FeedItem } from './FeedItem.js';
import { feedsRoute } from './routes.js';

export function FeedsPage(): ReactNode {
  const { room } = feedsRoute.useSearch();
  const navigate = feedsRoute.useNavigate();
  const [adding, setAdding] = useState(false);
  const own = useQuery(readAll('GET /feeds', { query: {} }));
  const isAdmin = useUser().maySomewhere('administer');
  const close = (): void => {
    setAdding(false);
    if (room) void navigate({ search: (search) => ({ ...search, room: undefined }), replace: true });
  };
  return (
    <Page
      title={t('Calendar feeds')}
      note={t('See bookings in Outlook, Google Calendar or Apple Calendar.')}
      actions={
        <Button leftSection={<IconPlus size={18} />} onClick={() => setAdding(true)}>
          {t('New feed')}
        </Button>
      }
    >
      <Loaded query={own}>{(feeds) => (feeds.length > 0 ? <Own feeds={feeds} /> : <None />)}</Loaded>
      {isAdmin && <OfOthers />}
      {(adding || room) && <FeedForm roomId={room} onClose={close} />}
    </Page>
  );
}

function None(): ReactNode {
  return (
    <Empty icon={IconCalendarShare} title={t('You have no feeds yet')}>
      {t('A feed is a secret address that your calendar reads. Make one for your own bookings, a room or a hotel.')}
    </Empty>
  );
}

function Own({ feeds }: { feeds: FeedView[] }): ReactNode {
  return (
    <>
      <List label={t('Your feeds')} feeds={feeds} />
      <Text size="sm" c="dimmed" maw={760}>
        {t(
          'Subscribe opens the calendar on this device. In Google Calendar, paste the address under Other calendars, From URL. In Outlook on the web, under Add calendar, Subscribe from web. Those two can take hours to show a change.',
        )}
      </Text>
    </>
  );
}

function OfOthers(): ReactNode {
  const others = useQuery(readAll('GET /feeds', { query: { owner: 'others' } }));
  const label = t('Feeds of others at your hotels');
  return (
    <>
      <Title order={2} mt="md">
        {label}
      </Title>
      <Loaded query={others}>
        {(feeds) =>
          feeds.length > 0 ? <List label={label} feeds={feeds} /> : <Text c="dimmed">{t('There are none.')}</Text>
        }
      </Loaded>
    </>
  );
}

/** The newest first, where its maker looks for it. */
function List({ label, feeds }: { label: string; feeds: FeedView[] }): ReactNode {
  return (
    <Paper component="ul" withBorder className={classes.list} aria-label={label}>
      {feeds.toReversed().map((feed) => (
        <FeedItem key={feed.id} feed={feed} />
      ))}
    </Paper>
  );
}
