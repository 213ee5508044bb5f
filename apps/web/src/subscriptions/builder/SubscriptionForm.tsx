import { Alert, Button, Group, Paper, Stack, Text, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { NewSubscription, SubscriptionView } from '@roomlog/contracts';
import { IconAlertTriangle } from '@tabler/icons-react';
import { Link, useNavigate } from '@tanstack/react-router';
import { t } from 'i18next';
import { useRef, useState, type ReactNode } from 'react';
import { focusOnError } from '../../admin/register/objections.js';
import { problemIn } from '../../api/problem.js';
import { useHotel } from '../../hotels/hotels.js';
import { useUser } from '../../session/session.js';
import { Card } from '../../shell/Card.js';
import { LeavingGuard } from '../../shell/LeavingGuard.js';
import { Failure } from '../../shell/states.js';
import { addDays } from '../../time/wall-clock.js';
import { ChannelChoice } from '../ChannelChoice.js';
import { describeSubscription, useNames } from '../describe.js';
import { alike } from '../subscriptions.js';
import classes from './builder.module.css';
import { draftOf, interestOf, requestOf, type Draft } from './draft.js';
import { faultsOf, refusalsOf, withoutBlanks } from './faults.js';
import { InterestFields } from './InterestFields.js';
import { useToday } from './presets.js';
import { StarterGuard } from './StarterGuard.js';
import { useSaving } from './use-saving.js';
import { WebhookFields } from './WebhookFields.js';

interface Props {
  /** What the form starts with. */
  start: NewSubscription;
  /** As it is now, if it has been saved. */
  stored?: SubscriptionView;
  onStartAgain?: () => void;
}

export function SubscriptionForm({ start, stored, onStartAgain }: Props): ReactNode {
  const tomorrow = addDays(useToday(), 1);
  const usualVacancy = { hotelId: useHotel().id, start: `${tomorrow}T09:00`, end: `${tomorrow}T10:00` };
  const [opened] = useState(start);
  const [draft, setDraft] = useState(() => draftOf(opened, usualVacancy));
  const [checked, setChecked] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const navigate = useNavigate();
  const save = useSaving(stored);
  const request = requestOf(draft, opened);
  const preview = interestOf(withoutBlanks(draft));
  const names = useNames([preview]);
  const mayHook = useUser().maySomewhere('manage');
  const refusals = refusalsOf(save.error, draft);
  const faults = { ...refusals, ...(checked && faultsOf(draft)) };
  const edited = !alike(request, requestOf(draftOf(opened, usualVacancy), opened));

  function change(changes: Partial<Draft>): void {
    setDraft({ ...draft, ...changes });
    setChecked(false);
    if (save.error && !save.inDoubt) save.reset();
  }

  function saved({ id, webhookSecret }: SubscriptionView): void {
    notifications.show({ message: t('The subscription is saved.') });
    // Whoever has just added a webhook needs its secret next.
    if (webhookSecret && !stored?.webhookSecret) {
      void navigate({
        to: '/subscriptions/$id',
        params: { id },
        replace: true,
        resetScroll: false,
        ignoreBlocker: true,
      });
      onStartAgain?.();
    } else void navigate({ to: '/subscriptions', ignoreBlocker: true });
  }

  function submit(): void {
    setChecked(true);
    if (Object.keys(faultsOf(draft)).length > 0) return focusOnError(form.current);
    if (!save.isPending)
      save.mutate({ body: request }, { onSuccess: saved, onError: () => focusOnError(form.current) });
  }

  const fields = { draft, faults, onChange: change };
  return (
    <form
      ref={form}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <Stack>
        <Card title={t('What to hear of')}>
          <InterestFields {...fields} />
        </Card>
        <Card title={t('How to hear of it')}>
          <ChannelChoice
            value={draft.channels}
            withWebhook={mayHook || opened.channels.includes('webhook')}
            error={faults.channels}
            onChange={(channels) => change({ channels })}
          />
          {(draft.channels.includes('webhook') || draft.webhookUrl) && <WebhookFields {...fields} stored={stored} />}
          <TextInput
            label={t('Name')}
            description={t('Optional. It heads what you are sent.')}
            maw={480}
            value={draft.name}
            error={faults.name}
            onChange={({ target }) => change({ name: target.value })}
          />
        </Card>
        <Paper withBorder shadow="sm" p="sm" className={classes.summary}>
          <Stack gap="sm">
            {problemIn(save.error)?.code === 'stale-version' ? (
              <Alert color="red" icon={<IconAlertTriangle />}>
                {t('This subscription was changed elsewhere in the meantime, so nothing was saved.')}
                <Button variant="default" size="xs" display="block" mt="xs" onClick={onStartAgain}>
                  {t('Show it as it is now')}
                </Button>
              </Alert>
            ) : (
              Object.keys(refusals).length === 0 && <Failure error={save.error} />
            )}
            <Group justify="flex-end" gap="xs">
              <Text component="output" flex="1 1 320px" fw={550}>
                {describeSubscription(preview, names)}
              </Text>
              <Button variant="default" component={Link} to="/subscriptions">
                {t('Back')}
              </Button>
              <Button type="submit" loading={save.isPending}>
                {stored ? t('Save') : t('Subscribe')}
              </Button>
            </Group>
          </Stack>
        </Paper>
      </Stack>
      {edited && <LeavingGuard acrossHotels>{t('What you changed in this subscription would be lost.')}</LeavingGuard>}
      {edited && <StarterGuard />}
    </form>
  );
}
