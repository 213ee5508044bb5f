import { Alert, Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Clearing, Relocation, RelocationView } from '@roomlog/contracts';
import { IconRefresh } from '@tabler/icons-react';
import { t } from 'i18next';
import type { FormEvent, ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import classes from '../booking/BookingDialog.module.css';
import { InDoubt } from '../booking/InDoubt.js';
import { reveal } from '../booking/reveal.js';
import { Refused } from '../rules/Refused.js';
import { Failure, Loaded } from '../shell/states.js';
import { announceMoves } from './announce.js';
import { Plan } from './Plan.js';
import { useRelocation } from './use-relocation.js';

interface Props {
  clearing: Clearing;
  /** The meeting that takes the room, which it can only if none stays. */
  booking?: Relocation['booking'];
  /** What stands above the plan. */
  children: ReactNode;
  leaveLabel: string;
  onLeave: () => void;
  onDone: (done: RelocationView) => void;
}

/** Shows the plan for freeing a room, takes the reason, and applies it. */
export function RelocationForm({ clearing, booking, children, leaveLabel, onLeave, onDone }: Props): ReactNode {
  const form = useForm({
    initialValues: { reason: '' },
    validate: { reason: (reason) => (reason.trim() ? null : t('Say why, for the organisers')) },
  });
  const { plan, apply, busy, inDoubt, outdated, error } = useRelocation(clearing, (done) => {
    announceMoves(done.moved);
    onDone(done);
  });
  const { moves = [], staying = [] } = plan.data ?? {};
  const blocked = booking !== undefined && staying.length > 0;
  const possible = moves.length > 0 && !blocked;

  function send(override?: true): void {
    if (form.validate().hasErrors) return form.getInputNode('reason')?.focus();
    apply({ reason: form.values.reason.trim(), booking: booking && { ...booking, override } });
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    // React passes it on to a form that this one's dialog was opened from.
    event.stopPropagation();
    send();
  }

  function actionLabel(): string {
    if (inDoubt) return t('Try again');
    return booking ? t('Move and book') : t('Apply the plan');
  }

  return (
    <form className={classes.form} onSubmit={submit}>
      <Stack gap="sm">
        <Stack component="fieldset" gap="sm" m={0} p={0} bd={0} miw={0} {...{ disabled: inDoubt }}>
          {children}
          {outdated && (
            <Alert ref={reveal} color="orange" icon={<IconRefresh />} title={t('That plan was out of date')}>
              {t('Bookings changed after it was made, so nothing was moved. Check the new plan below.')}
            </Alert>
          )}
          <Stack gap="sm" aria-live="polite" aria-busy={plan.isFetching}>
            <Loaded query={plan}>{(shown) => <Plan plan={shown} />}</Loaded>
            {plan.data && <Failure error={plan.error} retry={plan.refetch} />}
            {blocked && <Text size="sm">{t('The room cannot be had while a meeting stays in it.')}</Text>}
          </Stack>
          {possible && (
            <TextInput
              label={t('Reason')}
              description={t("Each organiser is told it, and it stays in their booking's history.")}
              maxLength={500}
              autoComplete="off"
              {...form.getInputProps('reason')}
            />
          )}
        </Stack>
        {inDoubt && <InDoubt />}
        {error && (
          <div ref={reveal}>
            <Refused error={error} hotelId={undefined}>
              {possible && problemIn(error)?.overridable && (
                <Button variant="default" mr="auto" disabled={plan.isFetching} onClick={() => send(true)}>
                  {t('Override, for the same reason')}
                </Button>
              )}
            </Refused>
          </div>
        )}
        <Group className={classes.footer} gap="xs" justify="flex-end">
          <Button variant="default" disabled={busy} onClick={onLeave}>
            {leaveLabel}
          </Button>
          <Button type="submit" loading={busy} disabled={!inDoubt && (!possible || plan.isFetching)}>
            {actionLabel()}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
