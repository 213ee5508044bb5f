import { Button, Paper } from '@mantine/core';
import type { SubscriptionView } from '@roomlog/contracts';
import { IconBellPlus, IconPlus } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { InboxSections } from '../inbox/InboxSections.js';
import { useUnread } from '../inbox/unread.js';
import { Page } from '../shell/Page.js';
import { Empty, Loaded } from '../shell/states.js';
import { useNames } from './describe.js';
import { StarterCards } from './Starters.js';
import { SubscriptionItem } from './SubscriptionItem.js';
import { useSubscriptions } from './subscriptions.js';
import classes from './subscriptions.module.css';

const PAGE = 50;

export function SubscriptionsPage(): ReactNode {
  const all = useSubscriptions();
  const add = (
    <Button component={Link} to="/subscriptions/new" leftSection={<IconPlus size={18} />}>
      {t('New subscription')}
    </Button>
  );
  return (
    <Page title={t('Subscriptions')} actions={add}>
      <InboxSections />
      <Loaded query={all}>
        {(subscriptions) => (subscriptions.length > 0 ? <List all={subscriptions} /> : <None />)}
      </Loaded>
    </Page>
  );
}

function List({ all }: { all: SubscriptionView[] }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const names = useNames(all.slice(0, shown));
  const unread = useUnread();
  return (
    <>
      <Paper component="ul" withBorder className={classes.list} aria-label={t('Subscriptions')}>
        {all.slice(0, shown).map((each) => (
          <SubscriptionItem key={each.id} subscription={each} names={names} unread={unread?.counts[each.id] ?? 0} />
        ))}
      </Paper>
      {all.length > shown && (
        <Button variant="default" mx="auto" onClick={() => setShown(2 * shown)}>
          {t('Show more')}
        </Button>
      )}
    </>
  );
}

function None(): ReactNode {
  return (
    <div>
      <Empty icon={IconBellPlus} title={t('You are not watching anything yet')}>
        {t('Press Watch on a hotel, a room, a booking or a search, or start from one of these.')}
      </Empty>
      <StarterCards />
    </div>
  );
}
