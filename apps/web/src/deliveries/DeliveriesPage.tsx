import { Button, Group, Paper, SegmentedControl, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { DeliveriesQuery, DeliveryStatus, ResentView } from '@roomlog/contracts';
import { IconSend, IconX } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read, useWrite } from '../api/queries.js';
import classes from '../inbox/inbox.module.css';
import { InboxSections } from '../inbox/InboxSections.js';
import { SubscriptionName } from '../inbox/SubscriptionName.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { usePaging } from '../shell/paging.js';
import { Empty, Failure, Loaded } from '../shell/states.js';
import { DeliveryRow } from './DeliveryRow.js';
import { deliveriesRoute, STATUSES } from './routes.js';

/** The stream does not tell of attempts. */
const LOOK_EVERY = 3000;

function wordsFor(status: DeliveryStatus): { label: string; about: string; none: string } {
  return {
    failed: {
      label: t('Failed'),
      about: t('These were refused for good, or tried for too long. Mend the cause, then send them again.'),
      none: t('Nothing has failed'),
    },
    pending: {
      label: t('Waiting'),
      about: t('These are tried by themselves, in order for each mailbox and webhook.'),
      none: t('Nothing is waiting'),
    },
    delivered: {
      label: t('Delivered'),
      about: t('The mail server or the receiver has accepted these.'),
      none: t('Nothing has been delivered yet'),
    },
    dropped: {
      label: t('Dropped'),
      about: t('These were not sent, as their recipient no longer wanted them, or may no longer see them.'),
      none: t('Nothing was dropped'),
    },
  }[status];
}

export function DeliveriesPage(): ReactNode {
  const { subscriptionId, status = 'failed' } = deliveriesRoute.useSearch();
  const navigate = deliveriesRoute.useNavigate();
  const change = (changes: Partial<DeliveriesQuery>): void =>
    void navigate({ search: (search) => ({ ...search, ...changes }), replace: true });
  const admin = useUser().maySomewhere('administer');
  return (
    <Page title={t('Deliveries')}>
      <InboxSections />
      <Group gap="sm">
        <SegmentedControl
          aria-label={t('Status')}
          data={STATUSES.map((value) => ({ value, label: wordsFor(value).label }))}
          value={status}
          onChange={(chosen) => change({ status: chosen })}
        />
        {subscriptionId ? (
          <Button
            variant="light"
            size="xs"
            radius="xl"
            title={t('Show all deliveries')}
            rightSection={<IconX size={14} />}
            onClick={() => change({ subscriptionId: undefined })}
          >
            <span className={classes.source}>
              <SubscriptionName id={subscriptionId} />
            </span>
          </Button>
        ) : (
          <Text size="sm" c="dimmed">
            {admin ? t('All mail and webhooks of your hotels.') : t('Your mail and webhooks.')}
          </Text>
        )}
      </Group>
      <Deliveries key={`${status} ${subscriptionId}`} status={status} subscriptionId={subscriptionId} />
    </Page>
  );
}

function announce({ ids }: ResentView): void {
  const message = t('{{count}} deliveries are on their way again.', {
    count: ids.length,
    defaultValue_one: '{{count}} delivery is on its way again.',
  });
  notifications.show({ message, role: 'status' });
}

function Deliveries({ status, subscriptionId }: Pick<DeliveriesQuery, 'status' | 'subscriptionId'>): ReactNode {
  const { page, pager } = usePaging(50);
  const query = useQuery({
    ...read('GET /deliveries', { query: { status, subscriptionId, ...page } }),
    refetchInterval: LOOK_EVERY,
    staleTime: 0,
  });
  const { mutate, error, isPending } = useWrite('POST /deliveries/retry');
  const resend = (ids: string[]): void => mutate({ body: { ids } }, { onSuccess: announce });
  const { about, none } = wordsFor(status);
  return (
    <Loaded query={query}>
      {({ items, next }) => (
        <>
          <Failure error={error} />
          {items.length === 0 ? (
            <Empty icon={IconSend} title={none} />
          ) : (
            <>
              <Group justify="space-between" gap="xs">
                <Text size="sm">{about}</Text>
                {status === 'failed' && items.length > 1 && (
                  <Button size="xs" loading={isPending} onClick={() => resend(items.map(({ id }) => id))}>
                    {t('Send all {{number}} again', { number: items.length })}
                  </Button>
                )}
              </Group>
              <Paper component="ul" withBorder className={classes.list} aria-label={t('Deliveries')}>
                {items.map((item) => (
                  <DeliveryRow key={item.id} delivery={item} busy={isPending} onResend={() => resend([item.id])} />
                ))}
              </Paper>
            </>
          )}
          {pager(next)}
        </>
      )}
    </Loaded>
  );
}
