import { ActionIcon, Button, Popover, Skeleton } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { Interest } from '@roomlog/contracts';
import { IconBell, IconBellOff, IconBellRingingFilled, IconChevronDown } from '@tabler/icons-react';
import { t } from 'i18next';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { api } from '../api/client.js';
import { explain } from '../api/problem.js';
import { alike, interestIn, useSubscriptionChange, useSubscriptions } from './subscriptions.js';

const WatchPanel = lazy(async () => ({ default: (await import('./WatchPanel.js')).WatchPanel }));

interface Props extends Interest {
  /** What is watched, such as a room's name. */
  label: string;
  /** In place of "Watch". */
  invitation?: string;
  /** Only the bell, for a row or a card. */
  compact?: boolean;
  /** It is what the page offers first. */
  primary?: boolean;
}

/** One click subscribes, in the inbox. From then on it opens what can be done with the subscription. */
export function WatchButton({ label, invitation, compact, primary, ...wanted }: Props): ReactNode {
  const interest = interestIn(wanted);
  const all = useSubscriptions();
  const subscription = all.data?.find((each) => alike(interestIn(each), interest));
  const [opened, setOpened] = useState(false);
  const change = useSubscriptionChange((id: string | undefined) =>
    id
      ? api('DELETE /subscriptions/{id}', { id })
      : api('POST /subscriptions', { body: { ...interest, channels: ['inbox'] } }),
  );
  function send(idToEnd?: string): void {
    setOpened(false);
    if (change.isPending) return;
    change.mutate(idToEnd, {
      onError: (error) => notifications.show({ color: 'red', title: label, message: explain(error) }),
    });
  }

  const { Picture, text, name } = !subscription
    ? { Picture: IconBell, text: invitation ?? t('Watch'), name: invitation ?? t('Watch {{label}}', { label }) }
    : subscription.channels.length > 0
      ? { Picture: IconBellRingingFilled, text: t('Watching'), name: t('Watching {{label}}', { label }) }
      : { Picture: IconBellOff, text: t('Paused'), name: t('Paused: {{label}}', { label }) };
  const shared = {
    variant: subscription ? 'light' : primary ? 'filled' : 'default',
    'aria-label': name,
    'aria-busy': change.isPending,
    title: name,
    disabled: all.isPending,
    onClick: () => (subscription ? setOpened(!opened) : send()),
  };
  return (
    <Popover
      opened={opened && subscription !== undefined}
      onChange={setOpened}
      withRoles={subscription !== undefined}
      position="bottom-end"
      width={320}
      shadow="md"
      trapFocus
      returnFocus
    >
      <Popover.Target>
        {compact ? (
          <ActionIcon size={36} flex="none" {...shared}>
            <Picture size={18} />
          </ActionIcon>
        ) : (
          <Button
            leftSection={<Picture size={16} />}
            rightSection={subscription && <IconChevronDown size={14} />}
            {...shared}
          >
            {text}
          </Button>
        )}
      </Popover.Target>
      <Popover.Dropdown tabIndex={-1}>
        <Suspense fallback={<Skeleton h={180} />}>
          {subscription && <WatchPanel subscription={subscription} onStop={() => send(subscription.id)} />}
        </Suspense>
      </Popover.Dropdown>
    </Popover>
  );
}
