import { Badge, Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { wordsOf } from '../../api/problem.js';
import { Row } from '../../shell/Rows.js';
import { formatAge } from '../../time/duration.js';
import type { SiteReport } from './ask-site.js';

/** A busy site is always a few records behind. */
const IN_STEP_SECONDS = 10;

function verdictOn({ status, problem }: SiteReport): [words: string, color: string] {
  if (!status) return [problem ? t('Not serving') : t('No answer'), 'red'];
  if (status.halted.length > 0) return [t('Halted'), 'red'];
  if (status.diskFull) return [t('Disk full'), 'red'];
  if (status.cutOff) return [t('Cut off'), 'orange'];
  return status.ageSeconds > IN_STEP_SECONDS ? [t('Behind'), 'orange'] : [t('In step'), 'gray'];
}

function factsOf({ url, status }: SiteReport): (string | false)[] {
  if (!status) return [];
  const { behind, ageSeconds, decisions, undecided, queued, cutOff } = status;
  return [
    url,
    behind !== null && t('Records behind: {{behind, number}}', { behind }),
    (cutOff || ageSeconds > IN_STEP_SECONDS) && t('Last in step {{age}}', { age: formatAge(1000 * ageSeconds) }),
    t('Decisions read: {{decisions, number}}', { decisions }),
    undecided > 0 && t('Waiting for a decision: {{undecided, number}}', { undecided }),
    queued > 0 && t('Queued: {{queued, number}}', { queued }),
  ];
}

export function SiteRow({ report }: { report: SiteReport }): ReactNode {
  const { url, status, problem } = report;
  const [verdict, color] = verdictOn(report);
  const troubles = problem ? [wordsOf(problem)] : (status?.halted.map(({ why }) => why) ?? []);
  return (
    <Row
      title={status?.site ?? url}
      facts={factsOf(report)}
      more={troubles.map((trouble) => (
        <Text key={trouble} size="sm">
          {trouble}
        </Text>
      ))}
    >
      <Badge variant="light" color={color}>
        {verdict}
      </Badge>
    </Row>
  );
}
