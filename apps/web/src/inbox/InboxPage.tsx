import { Button, Group, Paper, Switch } from '@mantine/core';
import type { InboxQuery } from '@roomlog/contracts';
import { IconBell, IconChecks } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { read } from '../api/queries.js';
import { Page } from '../shell/Page.js';
import { usePaging } from '../shell/paging.js';
import { Empty, Failure, Loaded } from '../shell/states.js';
import classes from './inbox.module.css';
import { InboxSections } from './InboxSections.js';
import { ItemRow } from './ItemRow.js';
import { inboxRoute } from './routes.js';
import { Sources } from './Sources.js';
import { subjectOf, type Subject } from './story.js';
import { markRead, useUnread } from './unread.js';

const BookingDialog = lazy(async () => ({ default: (await import('../booking/BookingDialog.js')).BookingDialog }));

type Narrowing = Pick<InboxQuery, 'subscriptionId' | 'unread'>;

export function InboxPage(): ReactNode {
  const { subscriptionId, unread: onlyUnread } = inboxRoute.useSearch();
  const navigate = inboxRoute.useNavigate();
  const change = (changes: { subscriptionId?: string; unread?: boolean }): void =>
    void navigate({ search: (search) => ({ ...search, ...changes }), replace: true });
  const unread = useUnread();
  const reading = useMutation({ mutationFn: markRead });
  const [found, setFound] = useState<Subject>();
  return (
    <Page
      title={t('Inbox')}
      actions={
        <Button
          variant="default"
          size="xs"
          leftSection={<IconChecks size={16} />}
          disabled={!unread?.count}
          loading={reading.isPending && !reading.variables.ids}
          onClick={() => reading.mutate({ through: unread?.through })}
        >
          {subscriptionId ? t('Mark the whole inbox as read') : t('Mark all as read')}
        </Button>
      }
    >
      <InboxSections />
      <Group justify="space-between" gap="sm">
        <Sources
          counts={unread?.counts ?? {}}
          chosen={subscriptionId}
          onChoose={(id) => change({ subscriptionId: id })}
        />
        <Switch
          label={t('Only unread')}
          checked={onlyUnread ?? false}
          onChange={({ target }) => change({ unread: target.checked || undefined })}
        />
      </Group>
      <Failure error={reading.error} />
      <Items
        key={`${subscriptionId} ${onlyUnread}`}
        narrowing={{ subscriptionId, unread: onlyUnread ? 'true' : undefined }}
        onRead={(id) => reading.mutate({ ids: [id] })}
        onBook={setFound}
      />
      <Suspense>{found && <BookingDialog draft={found} onClose={() => setFound(undefined)} />}</Suspense>
    </Page>
  );
}

interface Props {
  narrowing: Narrowing;
  onRead: (id: string) => void;
  onBook: (found: Subject) => void;
}

function Items({ narrowing, onRead, onBook }: Props): ReactNode {
  const { page, pager } = usePaging(25);
  const query = useQuery(read('GET /inbox', { query: { ...narrowing, ...page } }));
  return (
    <Loaded query={query}>
      {({ items, next }) => (
        <>
          {items.length === 0 && !next && <Nothing {...narrowing} />}
          {items.length > 0 && (
            <Paper component="ul" withBorder className={classes.list} aria-label={t('Inbox')}>
              {items.map((item) => {
                const subject = subjectOf(item);
                return (
                  subject && (
                    <ItemRow
                      key={item.id}
                      item={item}
                      subject={subject}
                      onRead={() => onRead(item.id)}
                      onBook={() => onBook(subject)}
                    />
                  )
                );
              })}
            </Paper>
          )}
          {pager(next)}
        </>
      )}
    </Loaded>
  );
}

function Nothing({ subscriptionId, unread }: Narrowing): ReactNode {
  if (unread) return <Empty icon={IconChecks} title={t('Nothing is unread')} />;
  if (subscriptionId) return <Empty icon={IconBell} title={t('Nothing has come of this yet')} />;
  return (
    <Empty icon={IconBell} title={t('Nothing here yet')}>
      <p className={classes.about}>
        {t(
          'You hear here when one of your bookings is approved, relocated or offered a room. To hear of more, press Watch on a hotel, a room or a booking.',
        )}
      </p>
      <Button component={Link} to="/subscriptions" variant="default">
        {t('Choose what to hear of')}
      </Button>
    </Empty>
  );
}
