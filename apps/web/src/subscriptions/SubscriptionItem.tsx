import { Anchor, Badge, Button, Group, Text, Title } from '@mantine/core';
import type { Channel, SubscriptionView } from '@roomlog/contracts';
import { IconInbox, IconMail, IconPlayerPause, IconWebhook } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client.js';
import { Failure } from '../shell/states.js';
import { ChannelChoice } from './ChannelChoice.js';
import { describeSubscription, subscriptionTitle, type Names } from './describe.js';
import { Question } from './Question.js';
import { useChannelChange, useSubscriptionChange } from './subscriptions.js';
import classes from './subscriptions.module.css';
import { channelLabel } from './words.js';

const ICONS = { inbox: IconInbox, mail: IconMail, webhook: IconWebhook };

interface Props {
  subscription: SubscriptionView;
  names: Names;
  unread: number;
}

export function SubscriptionItem({ subscription, names, unread }: Props): ReactNode {
  const { id, channels } = subscription;
  const title = subscriptionTitle(subscription, names);
  const words = describeSubscription(subscription, names);
  const [asking, setAsking] = useState<'resume' | 'remove'>();
  const close = (): void => setAsking(undefined);
  const pause = useChannelChange(subscription);
  const paused = channels.length === 0;
  const button = { variant: 'default', size: 'xs' };
  return (
    <li className={classes.item}>
      <div className={classes.words}>
        <Title order={2} size="h3">
          {title}
        </Title>
        <Text size="sm" c="dimmed">
          {words}
        </Text>
        <Group gap={6} mt={6}>
          {paused && (
            <Badge variant="light" color="orange" leftSection={<IconPlayerPause size={12} />}>
              {t('Paused')}
            </Badge>
          )}
          {channels.map((channel) => (
            <ChannelBadge key={channel} channel={channel} />
          ))}
          {(unread > 0 || channels.includes('inbox')) && (
            <Anchor
              size="sm"
              ml={4}
              fw={unread > 0 ? 650 : undefined}
              renderRoot={(props) => <Link to="/inbox" search={{ subscriptionId: id }} {...props} />}
            >
              {unread > 0 ? t('{{number}} unread', { number: unread }) : t('Nothing unread')}
            </Anchor>
          )}
        </Group>
      </div>
      <Group gap={6} role="group" aria-label={title}>
        <Button {...button} onClick={() => (paused ? setAsking('resume') : pause.isPending || pause.mutate([]))}>
          {paused ? t('Resume') : t('Pause')}
        </Button>
        <Button {...button} renderRoot={(props) => <Link to="/subscriptions/$id" params={{ id }} {...props} />}>
          {t('Edit')}
        </Button>
        <Button {...button} c="var(--mantine-color-error)" onClick={() => setAsking('remove')}>
          {t('Remove')}
        </Button>
      </Group>
      <Failure error={pause.error} />
      {asking === 'resume' && <Resuming subscription={subscription} title={title} onClose={close} />}
      {asking === 'remove' && <Removal subscription={subscription} title={title} onClose={close} />}
    </li>
  );
}

function ChannelBadge({ channel }: { channel: Channel }): ReactNode {
  const Picture = ICONS[channel];
  return (
    <Badge variant="default" leftSection={<Picture size={12} />}>
      {channelLabel(channel)}
    </Badge>
  );
}

interface Asked {
  subscription: SubscriptionView;
  title: string;
  onClose: () => void;
}

/** A paused subscription does not know which channels it had. */
function Resuming({ subscription, title, onClose }: Asked): ReactNode {
  const [channels, setChannels] = useState<Channel[]>(['inbox']);
  const resume = useChannelChange(subscription);
  const onYes = (): void => resume.mutate(channels, { onSuccess: onClose });
  return (
    <Question title={title} answer={t('Resume')} busy={resume.isPending} onYes={onYes} onClose={onClose}>
      <ChannelChoice value={channels} withWebhook={subscription.webhookUrl !== undefined} onChange={setChannels} />
      <Failure error={resume.error} />
    </Question>
  );
}

function Removal({ subscription: { id }, title, onClose }: Asked): ReactNode {
  const remove = useSubscriptionChange(() => api('DELETE /subscriptions/{id}', { id }));
  return (
    <Question
      title={t('Remove “{{title}}”?', { title })}
      answer={t('Remove')}
      grave
      busy={remove.isPending}
      onYes={() => remove.mutate(undefined)}
      onClose={onClose}
    >
      <Text size="sm">{t('You will hear no more from it. What is in your inbox stays.')}</Text>
      <Failure error={remove.error} />
    </Question>
  );
}
