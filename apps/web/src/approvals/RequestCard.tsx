import { Alert, Anchor, Badge, Button, Group } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { MouseEvent, ReactNode } from 'react';
import { titleOf } from '../history/labels.js';
import { ruleName } from '../rules/rule-names.js';
import classes from './approvals.module.css';
import type { Request } from './queue.js';
import { RequestFacts } from './RequestFacts.js';
import type { Verdict } from './verdicts.js';

interface Props {
  request: Request;
  /** Its place in the order of asking, if it has rivals. */
  rank: number | undefined;
  onVerdict: (verdict: Verdict) => void;
}

export function RequestCard({ request, rank, onVerdict }: Props): ReactNode {
  const { id, obstacle, seriesId, paid } = request;
  const toWaitlist = obstacle?.code === 'room-taken' && !seriesId;
  // By the second half of a double click, the next request has moved under the pointer.
  const give = (verdict: Verdict) => (click: MouseEvent) => click.detail < 2 && onVerdict(verdict);
  return (
    <li className={classes.request}>
      <Group gap="xs">
        <Anchor fw={600} renderRoot={(link) => <Link to="/bookings/$id" params={{ id }} {...link} />}>
          {titleOf(request)}
        </Anchor>
        {rank !== undefined && (
          <Badge variant={rank === 1 ? 'light' : 'default'}>
            {rank === 1 ? t('Asked first') : t('No. {{rank}} to ask', { rank })}
          </Badge>
        )}
        {request.via === 'guest' && <Badge variant="light">{t('From the public page')}</Badge>}
        {paid && <Badge variant="default">{t('Paid function')}</Badge>}
      </Group>
      <RequestFacts request={request} />
      {obstacle && (
        <Alert role="note" color="orange" p="xs" title={ruleName(obstacle.code)}>
          {obstacle.detail}
        </Alert>
      )}
      <Group gap="xs" mt="auto" pt={4}>
        <Button onClick={give({ request, kind: 'approve', waitlist: toWaitlist || undefined })}>
          {toWaitlist ? t('Approve onto the waitlist') : t('Approve')}
        </Button>
        <Button variant="default" onClick={give({ request, kind: 'decline' })}>
          {t('Decline')}
        </Button>
      </Group>
    </li>
  );
}
