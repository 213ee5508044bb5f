import { Button, Group, SegmentedControl, Stack, Text, TextInput } from '@mantine/core';
import type { BookingView, Scope } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { InDoubt, Lockable } from '../booking/InDoubt.js';
import { ScopeChoice } from '../series/ScopeChoice.js';
import { Dialog } from '../shell/Dialog.js';
import { formatPeriod } from '../time/wall-clock.js';
import { titleOf } from './labels.js';
import { endsIt, takesScope, type Step } from './next-steps.js';
import { wordsFor } from './step-words.js';
import { StepRefused } from './StepRefused.js';
import { useStep, type StepBody } from './use-step.js';

const EXTENSIONS = [15, 30, 60, 120];

interface Props {
  step: Step;
  booking: BookingView;
  roomName: string | undefined;
  /** At first, for an occurrence. */
  scope: Scope;
  onClose: () => void;
}

/** Asks what a step needs to know, and shows the ways past a refusal. */
export function StepDialog({ step, booking, roomName, scope: usualScope, onClose }: Props): ReactNode {
  // The words stay those that the user chose, whatever becomes of the booking meanwhile.
  const [opened] = useState(booking);
  const [scope, setScope] = useState(usualScope);
  const [reason, setReason] = useState('');
  const [minutes, setMinutes] = useState(30);
  const { take, sent, busy, inDoubt, error, reset } = useStep(step, onClose);
  const { name, deed = name, question, consequence } = wordsFor(step, opened);
  const scoped = takesScope(step, opened);
  const problem = problemIn(error);
  // Told of someone else's change, the user may go on all the same.
  const ifMatch = problem?.version ?? sent?.ifMatch ?? opened.version;

  function send(more?: StepBody): void {
    const chosen: StepBody = {
      scope: scoped ? scope : undefined,
      reason: reason.trim() || undefined,
      minutes: step === 'extend' ? minutes : undefined,
    };
    take({ id: opened.id, ifMatch, body: step === 'end' ? undefined : { ...chosen, ...more } });
  }
  /** A series may need both an override and some dates skipped. */
  const insist = (more: StepBody): void => send({ ...sent?.body, ...more });
  /** A refusal was of the choice before. */
  function choose<Choice>(set: (choice: Choice) => void, choice: Choice): void {
    set(choice);
    if (problem && !problem.version) reset();
  }

  return (
    <Dialog opened centered size={480} onClose={onClose} title={question}>
      <Stack gap="sm">
        <div style={{ overflowWrap: 'anywhere' }}>
          <Text fw={600}>{[titleOf(booking), booking.customer?.name].filter(Boolean).join(' · ')}</Text>
          <Text size="sm">{[roomName, formatPeriod(booking)].filter(Boolean).join(' · ')}</Text>
        </div>
        {(scoped || step === 'extend' || step === 'decline') && (
          <Lockable locked={inDoubt}>
            {scoped && <ScopeChoice value={scope} onChange={(choice) => choose(setScope, choice)} />}
            {step === 'extend' && (
              <SegmentedControl
                aria-label={t('Extend by')}
                data={EXTENSIONS.map((value) => ({ value, label: t('+{{minutes}} min', { minutes: value }) }))}
                value={minutes}
                onChange={(choice) => choose(setMinutes, choice)}
              />
            )}
            {step === 'decline' && (
              <TextInput
                label={t('Reason')}
                description={t('Optional. Whoever asked will see it.')}
                maxLength={500}
                autoComplete="off"
                value={reason}
                onChange={({ target }) => setReason(target.value)}
              />
            )}
          </Lockable>
        )}
        {consequence && (
          <Text size="sm" c="dimmed">
            {consequence}
          </Text>
        )}
        {inDoubt ? (
          <InDoubt />
        ) : (
          <StepRefused step={step} booking={booking} error={error} busy={busy} insist={insist} />
        )}
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" data-autofocus onClick={onClose}>
            {step === 'cancel' && !inDoubt && opened.status === 'confirmed' ? t('Keep booking') : t('Go back')}
          </Button>
          <Button color={endsIt(step) ? 'red' : undefined} loading={busy} onClick={() => send()}>
            {inDoubt ? t('Try again') : problem?.version ? t('{{step}} anyway', { step: name }) : deed}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
