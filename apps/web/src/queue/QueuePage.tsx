import { Alert, Button, Stack, Text, Title } from '@mantine/core';
import { IconListCheck, IconPlugConnectedX } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { useChange } from '../api/queries.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Empty, Failure, Loading } from '../shell/states.js';
import { EntryCard } from './EntryCard.js';
import { isQueued, useQueue, type Entry } from './queue.js';
import classes from './queue.module.css';

export function QueuePage(): ReactNode {
  const userId = useUser().id;
  const { entries, loading, partial } = useQueue();
  const confirmed = entries.filter(({ status }) => status === 'confirmed');
  // A colleague's stay until that colleague has seen them.
  const own = confirmed.filter(({ queuedBy }) => queuedBy.id === userId);
  const dismissal = useChange(async (all: readonly Entry[]) => {
    for (const { site, id } of all) await api('DELETE /queue/{id}', { site, id });
  });
  const nothing = loading ? <Loading /> : !partial && <Empty icon={IconListCheck} title={t('Nothing is queued')} />;
  return (
    <Page
      title={t('Queued requests')}
      note={t('What was asked while a site was cut off, and what has become of it.')}
      actions={
        own.length > 1 && (
          <Button variant="default" loading={dismissal.isPending} onClick={() => dismissal.mutate(own)}>
            {t('Dismiss mine that went through')}
          </Button>
        )
      }
    >
      <Failure error={dismissal.error} />
      {partial && (
        <Alert color="orange" icon={<IconPlugConnectedX />} role="status">
          {t('A site that may hold requests of yours does not answer, so this list may be old or incomplete.')}
        </Alert>
      )}
      {entries.length === 0 && nothing}
      <Section
        title={t('Did not go through')}
        entries={entries.filter(({ status }) => status === 'lost' || status === 'returned')}
      />
      <Section
        title={t('Waiting to be sent')}
        note={t('These hold no room. They are sent in this order when the link returns.')}
        entries={entries.filter(isQueued)}
      />
      <Section title={t('Went through')} entries={confirmed} />
    </Page>
  );
}

function Section({ title, note, entries }: { title: string; note?: string; entries: readonly Entry[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <Stack component="section" aria-label={title} gap="xs">
      <div>
        <Title order={2}>{title}</Title>
        {note && (
          <Text size="sm" c="dimmed">
            {note}
          </Text>
        )}
      </div>
      <ul className={classes.list}>
        {entries.map((entry) => (
          <EntryCard key={entry.site + entry.id} entry={entry} />
        ))}
      </ul>
    </Stack>
  );
}
