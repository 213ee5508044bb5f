import { Button, Group, Stack, Text } from '@mantine/core';
import type { SubscriptionView } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { Failure } from '../shell/states.js';
import { ChannelChoice } from './ChannelChoice.js';
import { describeSubscription, useNames } from './describe.js';
import { useChannelChange } from './subscriptions.js';

interface Props {
  subscription: SubscriptionView;
  onStop: () => void;
}

export function WatchPanel({ subscription, onStop }: Props): ReactNode {
  const names = useNames([subscription]);
  const change = useChannelChange(subscription);
  // A tick shows at once, and is taken back if it is refused.
  const [asked, setAsked] = useState<SubscriptionView['channels']>();
  return (
    <Stack gap="sm" aria-busy={asked !== undefined}>
      <Text size="sm" fw={600} style={{ overflowWrap: 'anywhere' }}>
        {describeSubscription(subscription, names)}
      </Text>
      <ChannelChoice
        value={asked ?? subscription.channels}
        withWebhook={subscription.webhookUrl !== undefined}
        onChange={(channels) => {
          if (asked) return;
          setAsked(channels);
          change.mutate(channels, { onSettled: () => setAsked(undefined) });
        }}
      />
      <Failure error={change.error} />
      <Group gap="xs" grow>
        <Button
          variant="default"
          px="xs"
          renderRoot={(props) => <Link to="/subscriptions/$id" params={{ id: subscription.id }} {...props} />}
        >
          {t('Refine')}
        </Button>
        <Button variant="default" px="xs" c="var(--mantine-color-error)" onClick={onStop}>
          {t('Stop watching')}
        </Button>
      </Group>
    </Stack>
  );
}
