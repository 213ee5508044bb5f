import { Anchor, Box } from '@mantine/core';
import { IconBellQuestion } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { useHotel } from '../../hotels/hotels.js';
import { Page } from '../../shell/Page.js';
import { Empty, Loaded } from '../../shell/states.js';
import { ZoneNote } from '../../time/ZoneNote.js';
import { newSubscriptionRoute, subscriptionRoute } from '../routes.js';
import { StarterLinks, useStarters } from '../Starters.js';
import { useSubscriptions } from '../subscriptions.js';
import { SubscriptionForm } from './SubscriptionForm.js';

function BuilderPage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Box maw={920} mx="auto">
      <Page title={title} note={<ZoneNote />}>
        {children}
      </Page>
    </Box>
  );
}

export function NewSubscriptionPage(): ReactNode {
  const { starter } = newSubscriptionRoute.useSearch();
  const topic = { kind: 'hotel', id: useHotel().id } as const;
  const terms = useStarters().find(({ id }) => id === starter)?.terms ?? { topic };
  return (
    <BuilderPage title={t('New subscription')}>
      <StarterLinks />
      <SubscriptionForm key={starter} start={{ ...terms, channels: ['inbox'] }} />
    </BuilderPage>
  );
}

export function SubscriptionPage(): ReactNode {
  const { id } = subscriptionRoute.useParams();
  const all = useSubscriptions();
  const [round, setRound] = useState(0);
  return (
    <BuilderPage title={t('Edit subscription')}>
      <Loaded query={all}>
        {(subscriptions) => {
          const stored = subscriptions.find((each) => each.id === id);
          return stored ? (
            <SubscriptionForm
              key={`${id} ${round}`}
              start={stored}
              stored={stored}
              onStartAgain={() => setRound(round + 1)}
            />
          ) : (
            <Empty icon={IconBellQuestion} title={t('This subscription has ended, or is not yours')}>
              <Anchor component={Link} to="/subscriptions">
                {t('See your subscriptions')}
              </Anchor>
            </Empty>
          );
        }}
      </Loaded>
    </BuilderPage>
  );
}
