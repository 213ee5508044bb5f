import { Button, Text } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { Refused } from '../rules/Refused.js';
import { formatPeriod } from '../time/wall-clock.js';
import type { Step } from './next-steps.js';
import type { StepBody } from './use-step.js';

interface Props {
  step: Step;
  booking: BookingView;
  error: unknown;
  busy: boolean;
  /** Sends it again, with more. */
  insist: (more: StepBody) => void;
}

export function StepRefused({ step, booking, error, busy, insist }: Props): ReactNode {
  const clash = problemIn(error)?.clash;
  return (
    <>
      <Refused
        error={error}
        hotelId={booking.hotelId}
        busy={busy}
        onOverride={(overrideReason) => insist({ overrideReason })}
        onSkipBlocked={step === 'decline' ? undefined : () => insist({ skipBlocked: true })}
      >
        {clash && <Text size="sm">{t('In the way: {{period}}', { period: formatPeriod(clash) })}</Text>}
      </Refused>
      {step === 'approve' && clash && !booking.seriesId && (
        <Button variant="default" mr="auto" disabled={busy} onClick={() => insist({ waitlist: true })}>
          {t('Approve onto the waitlist')}
        </Button>
      )}
    </>
  );
}
