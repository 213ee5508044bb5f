import { Badge, Group, NativeSelect, Paper, Text, Title } from '@mantine/core';
import type { Contest } from '@roomlog/contracts';
import { t } from 'i18next';
import { useId, useState, type ReactNode } from 'react';
import { ruleName } from '../rules/rule-names.js';
import { formatDay, formatPeriod } from '../time/wall-clock.js';
import classes from './approvals.module.css';
import type { Matter } from './queue.js';
import { RequestCard } from './RequestCard.js';
import type { Verdict } from './verdicts.js';

interface Props {
  matter: Matter;
  roomName: string;
  onVerdict: (verdict: Verdict) => void;
}

const obstacleIn = ({ requests }: Contest): string | undefined =>
  requests.find(({ obstacle }) => obstacle)?.obstacle?.code;

function labelOf(contest: Contest): string {
  const code = obstacleIn(contest);
  return code ? `${formatDay(contest.start)} (${ruleName(code)})` : formatDay(contest.start);
}

/** Competing requests side by side, on one of the dates on which they meet. */
export function MatterCard({ matter: { contests }, roomName, onVerdict }: Props): ReactNode {
  const heading = useId();
  const [date, setDate] = useState<string>();
  const contest = contests.find(({ start }) => start === date) ?? contests[0];
  const { requests } = contest;
  const blocked = contests.filter(obstacleIn).length;
  return (
    <Paper component="section" withBorder aria-labelledby={heading} className={classes.matter}>
      <Group px="md" py="sm" gap="xs" justify="space-between">
        <div id={heading}>
          <Title order={2}>{roomName}</Title>
          <Text size="sm" c="dimmed">
            {formatPeriod(contest)}
          </Text>
        </div>
        <Group gap="xs">
          {requests.length > 1 && (
            <Badge variant="light" color="orange" size="lg">
              {t('{{number}} requests compete', { number: requests.length })}
            </Badge>
          )}
          {contests.length > 1 && (
            <>
              <Badge variant="light" color={blocked > 0 ? 'orange' : undefined} size="lg">
                {blocked > 0
                  ? t('{{blocked}} of {{number}} dates blocked', { blocked, number: contests.length })
                  : t('{{number}} dates', { number: contests.length })}
              </Badge>
              <NativeSelect
                aria-label={t('Date')}
                data={contests.map((each) => ({ value: each.start, label: labelOf(each) }))}
                value={contest.start}
                onChange={({ target }) => setDate(target.value)}
              />
            </>
          )}
        </Group>
      </Group>
      <ol className={classes.requests}>
        {requests.map((request, index) => (
          <RequestCard
            key={request.id}
            request={request}
            rank={requests.length > 1 ? index + 1 : undefined}
            onVerdict={onVerdict}
          />
        ))}
      </ol>
    </Paper>
  );
}
