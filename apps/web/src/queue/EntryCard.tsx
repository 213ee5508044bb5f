import { Anchor, Badge, Button, Group, Paper, Stack, Text } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { wordsOf } from '../api/problem.js';
import { useWrite } from '../api/queries.js';
import { StatusBadge } from '../history/labels.js';
import { useRoomNames } from '../rooms/room-names.js';
import { Failure } from '../shell/states.js';
import { formatMoment, formatPeriod } from '../time/wall-clock.js';
import { AskAgain } from './AskAgain.js';
import { isQueued, type Entry } from './queue.js';
import classes from './queue.module.css';

function kindOf({ kind, typed, booking }: Entry): string | undefined {
  if (kind === 'check-in') return t('Check-in');
  if (kind === 'event') return t('An event, starting with');
  if (typed?.['rrule']) return t('A series, starting with');
  return kind === 'any-room' && !booking ? t('Any room, such as') : undefined;
}

export function EntryCard({ entry }: { entry: Entry }): ReactNode {
  const { site, id, status, title, customer, queuedBy, queuedAt, warning, problem, booking } = entry;
  const room = useRoomNames(entry.hotelId)((booking ?? entry).roomId);
  const removal = useWrite(isQueued(entry) ? 'POST /queue/{id}/withdraw' : 'DELETE /queue/{id}');
  const remove = entry.withdrawable !== false && (
    <Button variant="default" loading={removal.isPending} onClick={() => removal.mutate({ site, id })}>
      {isQueued(entry) ? t('Withdraw') : t('Dismiss')}
    </Button>
  );
  return (
    <Paper component="li" withBorder p="md">
      <Stack gap="xs">
        <Group justify="space-between" align="flex-start" gap="xs">
          <div>
            <Text fw={600}>{[title ?? t('Meeting'), customer?.name, customer?.phone].filter(Boolean).join(' · ')}</Text>
            <Text size="sm">{[kindOf(entry), `${room}, ${formatPeriod(entry)}`].filter(Boolean).join(': ')}</Text>
            <Text size="sm" c="dimmed">
              {t('Asked by {{name}}, {{time}}', { name: queuedBy.name, time: formatMoment(queuedAt) })}
            </Text>
          </div>
          <Standing entry={entry} />
        </Group>
        {warning && (
          <Text size="sm" c="var(--mantine-color-orange-light-color)">
            <b>{t('It will probably be refused')}:</b> {wordsOf(warning)}
          </Text>
        )}
        {problem && <Text size="sm">{status === 'returned' ? problem.detail : wordsOf(problem)}</Text>}
        <Failure error={removal.error} />
        {status === 'lost' || status === 'returned' ? (
          <AskAgain entry={entry} room={room}>
            {remove}
          </AskAgain>
        ) : (
          <Group justify="space-between" gap="xs">
            <Text size="sm">
              <Sequel entry={entry} />
            </Text>
            {remove}
          </Group>
        )}
      </Stack>
    </Paper>
  );
}

/** What went through can be a hold or a request for approval, so it shows its own status. */
function Standing({ entry: { status, booking, event } }: { entry: Entry }): ReactNode {
  if (status === 'queued') return <span className={classes.tag}>{t('Queued, not confirmed')}</span>;
  const made = booking ?? event?.parts[0];
  if (status === 'confirmed') return made && <StatusBadge booking={made} />;
  return <Badge color="red">{status === 'lost' ? t('Refused') : t('Returned to you')}</Badge>;
}

function Sequel({ entry: { booking, event, withdrawable } }: { entry: Entry }): ReactNode {
  const made = booking ?? event;
  if (!made) return withdrawable === false && t('It has been sent, and can no longer be withdrawn.');
  const { id } = made;
  const to = booking ? '/bookings/$id' : '/events/$id';
  return (
    <Anchor renderRoot={(props) => <Link to={to} params={{ id }} {...props} />} inherit>
      {t('Number {{id}}', { id })}
    </Anchor>
  );
}
