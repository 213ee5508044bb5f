import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { EventChanges, EventView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode, type SubmitEvent } from 'react';
import { useAttempt } from '../api/attempt.js';
import { api } from '../api/client.js';
import { problemIn } from '../api/problem.js';
import { InDoubt, Lockable } from '../booking/InDoubt.js';
import { Dialog } from '../shell/Dialog.js';
import { EventRefused } from './EventRefused.js';
import { ShiftFields } from './ShiftFields.js';
import { spanOf, type EventStep } from './standing.js';
import { wordsFor } from './step-words.js';
import type { Venues } from './venues.js';

interface Props {
  step: EventStep;
  event: EventView;
  venues: Venues;
  onClose: () => void;
}

/** Takes a step for all of an event's parts. */
export function EventDialog({ step, event, venues, onClose }: Props): ReactNode {
  const [opened] = useState(event);
  const [changes, setChanges] = useState<EventChanges>(step === 'rename' ? { title: event.title ?? '' } : {});
  const { question, consequence, deed, outcome } = wordsFor(step);
  const changing = step === 'rename' || step === 'shift';
  const { mutate, variables, error, isPending, inDoubt, reset } = useAttempt(
    async (input: { id: string; ifMatch: number; body: EventChanges }) => {
      await api(changing ? 'PATCH /events/{id}' : (`POST /events/{id}/${step}` as const), input);
      notifications.show({ message: outcome });
      onClose();
    },
  );
  // Told of someone else's change, the user may go on all the same.
  const theirs = problemIn(error)?.version;

  function send(overrideReason?: string): void {
    const ifMatch = theirs ?? variables?.ifMatch ?? opened.version;
    mutate({ id: event.id, ifMatch, body: { ...changes, overrideReason } });
  }

  function change(wanted: EventChanges): void {
    setChanges(wanted);
    if (error) reset();
  }

  function submit(submission: SubmitEvent): void {
    submission.preventDefault();
    send();
  }

  return (
    <Dialog opened centered size={520} onClose={onClose} title={question}>
      <form onSubmit={submit}>
        <Stack gap="sm">
          {changing && (
            <Lockable locked={inDoubt}>
              {step === 'rename' && (
                <TextInput
                  label={t('Name of the event')}
                  maxLength={500}
                  autoComplete="off"
                  data-autofocus
                  value={changes.title}
                  onChange={({ target }) => change({ title: target.value })}
                />
              )}
              {step === 'shift' && (
                <ShiftFields start={spanOf(event).start} onChange={(shiftMinutes) => change({ shiftMinutes })} />
              )}
            </Lockable>
          )}
          <Text size="sm" c="dimmed">
            {consequence}
          </Text>
          {inDoubt ? <InDoubt /> : <EventRefused error={error} venues={venues} busy={isPending} onOverride={send} />}
          <Group justify="flex-end" gap="xs" mt="xs">
            <Button variant="default" data-autofocus={!changing || undefined} onClick={onClose}>
              {t('Go back')}
            </Button>
            <Button
              type="submit"
              color={step === 'cancel' ? 'red' : undefined}
              disabled={changing && !inDoubt && !changes.title?.trim() && !changes.shiftMinutes}
              loading={isPending}
            >
              {inDoubt ? t('Try again') : theirs ? t('{{step}} anyway', { step: deed }) : deed}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
