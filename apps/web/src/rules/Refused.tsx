import { Alert, Button, Stack, Text } from '@mantine/core';
import type { ProblemView } from '@roomlog/contracts';
import { IconHandStop } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { explain, problemIn } from '../api/problem.js';
import { useUser } from '../session/session.js';
import { Failure } from '../shell/states.js';
import { BlockedDates } from './BlockedDates.js';
import { Override } from './Override.js';
import { ruleName } from './rule-names.js';

interface Props {
  error: unknown;
  hotelId: string | undefined;
  onOverride?: (reason: string) => void;
  onSkipBlocked?: () => void;
  busy?: boolean;
  /** Other ways on, such as alternatives. */
  children?: ReactNode;
}

const isOfARule = ({ code, overridable, dates, alternatives }: ProblemView): boolean =>
  Boolean(overridable || dates || alternatives) || code === 'equipment-short';

/** Says which rule refused a write, and offers the ways past it that the user has. Nothing, while there is no error. */
export function Refused({ error, hotelId, onOverride, onSkipBlocked, busy, children }: Props): ReactNode {
  const { may } = useUser();
  const problem = problemIn(error);
  if (!problem || !isOfARule(problem)) return <Failure error={error} />;
  const { code, dates, count, overridable } = problem;
  return (
    <Alert
      color="orange"
      icon={<IconHandStop />}
      title={dates ? t('Some dates are in the way') : ruleName(code)}
      styles={{ body: { minWidth: 0 } }}
    >
      <Stack gap="xs">
        <Text size="sm">{dates ? t('Nothing was changed. {{why}}', { why: dates[0]?.detail }) : explain(error)}</Text>
        {dates && <BlockedDates dates={dates} count={count ?? dates.length} />}
        {dates && onSkipBlocked && (
          <Button variant="default" mr="auto" disabled={busy} onClick={onSkipBlocked}>
            {t('Skip those dates')}
          </Button>
        )}
        {children}
        {overridable && onOverride && may('manage', hotelId) && <Override onOverride={onOverride} busy={busy} />}
      </Stack>
    </Alert>
  );
}
