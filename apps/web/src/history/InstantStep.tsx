import { Button, Stack, type ButtonProps } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Dialog } from '../shell/Dialog.js';
import { wordsFor } from './step-words.js';
import { StepRefused } from './StepRefused.js';
import type { Step } from './next-steps.js';
import { useStep } from './use-step.js';

interface Props extends ButtonProps {
  step: Step;
  booking: BookingView;
  'aria-label'?: string;
}

/** Takes a step that needs no second thought in one click. Only a refusal opens a dialog. */
export function InstantStep({ step, booking, ...button }: Props): ReactNode {
  const { id, version: ifMatch } = booking;
  const { take, sent, busy, error, reset } = useStep(step);
  return (
    <>
      <Button {...button} loading={busy} onClick={() => take({ id, ifMatch })}>
        {wordsFor(step, booking).name}
      </Button>
      {error && (
        <Dialog opened centered size={480} onClose={reset} title={t('Booking {{id}}', { id })}>
          <Stack gap="sm">
            <StepRefused
              step={step}
              booking={booking}
              error={error}
              busy={busy}
              insist={(more) => take({ id, ifMatch, body: { ...sent?.body, ...more } })}
            />
            <Button variant="default" ml="auto" onClick={reset}>
              {t('Go back')}
            </Button>
          </Stack>
        </Dialog>
      )}
    </>
  );
}
