import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { DEFAULT_POLICY, type Hotel, type RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useRef, useState, type FormEvent, type ReactNode } from 'react';
import { api } from '../../api/client.js';
import { Dialog } from '../../shell/Dialog.js';
import { Failure } from '../../shell/states.js';
import { useCarefulSave } from '../conflicts/careful-save.js';
import { TouchedBookings } from '../conflicts/TouchedBookings.js';
import { Bookers } from './Bookers.js';
import { Closures } from './Closures.js';
import { changesOver, draftOf, faultsIn, objectionsTo, type Changes, type Draft, type Faults } from './draft.js';
import { LeavingGuard } from '../../shell/LeavingGuard.js';
import { Limits } from './Limits.js';
import { MemberLimits } from './MemberLimits.js';
import { OpeningHours } from './OpeningHours.js';
import classes from './policies.module.css';
import { Releases } from './Releases.js';
import { Section, type Editing } from './Rule.js';
import { useDraft } from './use-draft.js';

/** The rules of a hotel or, given a room, those in which it differs. */
export function PolicyEditor({ hotel, room }: { hotel: Hotel; room: RoomView | undefined }): ReactNode {
  const element = useRef<HTMLFormElement>(null);
  const { opened, draft, changes, changed, round, change, restart } = useDraft(draftOf(hotel, room));
  const [faults, setFaults] = useState<Faults>({});
  function startOver(from: Draft): void {
    restart(from);
    setFaults({});
    // The button that had the focus is about to go.
    element.current?.focus({ preventScroll: true });
  }
  function showFaults(found: Faults): void {
    setFaults(found);
    requestAnimationFrame(() => element.current?.querySelector('[role=alert]')?.scrollIntoView({ block: 'center' }));
  }

  const { id, name } = room ?? hotel;
  async function bodyOf(own: Changes): Promise<Changes> {
    if (own.policy?.closures === undefined) return own;
    const { policy } = await api(room ? 'GET /rooms/{id}' : 'GET /hotels/{id}', { id });
    return changesOver(policy, opened, own);
  }
  const { submit, reset, warning, saved, error, isPending } = useCarefulSave<Changes, Hotel | RoomView>(changes, {
    preview: async (own) =>
      api(room ? 'POST /rooms/{id}/preview' : 'POST /hotels/{id}/preview', { id, body: await bodyOf(own) }),
    save: async (own) => api(room ? 'PATCH /rooms/{id}' : 'PATCH /hotels/{id}', { id, body: await bodyOf(own) }),
    onSaved(answer) {
      startOver('hotelId' in answer ? draftOf(hotel, answer) : draftOf(answer, undefined));
      notifications.show({ message: t('The rules of {{name}} are saved.', { name }), role: 'status' });
    },
    onError: (refusal) => showFaults(objectionsTo(draft, refusal)),
  });

  const inherited = { ...DEFAULT_POLICY, ...hotel.policy };
  function set(fields: Draft): void {
    change(fields);
    setFaults({});
    if (error) reset();
  }
  const editing: Editing = { draft, set, faults, inherited, ofRoom: room !== undefined };
  function check(event: FormEvent): void {
    event.preventDefault();
    const found = faultsIn(draft);
    if (Object.keys(found).length > 0) showFaults(found);
    else if (changed) submit();
  }

  return (
    <form ref={element} tabIndex={-1} style={{ outline: 'none' }} noValidate onSubmit={check}>
      <Stack key={round} inert={isPending}>
        <Section title={t('When it is open')}>
          <OpeningHours editing={editing} />
          <Closures editing={editing} />
        </Section>
        <Limits editing={editing} />
        <MemberLimits editing={editing} />
        <Bookers editing={editing} hotelId={hotel.id} />
        <Releases editing={editing} />
      </Stack>
      {changed && (
        <Paper withBorder shadow="lg" p="sm" mt="md" className={classes.saving}>
          <Stack gap="xs">
            {Object.keys(faults).length === 0 && <Failure error={error} />}
            <Group gap="xs" wrap="nowrap">
              <Text size="sm" fw={600} me="auto" ps={4}>
                {t('Not saved yet')}
              </Text>
              <Button variant="default" disabled={isPending} onClick={() => startOver(draftOf(hotel, room))}>
                {t('Discard')}
              </Button>
              <Button type="submit" loading={isPending}>
                {t('Save')}
              </Button>
            </Group>
          </Stack>
          <LeavingGuard>{t('Your changes to these rules will be lost.')}</LeavingGuard>
        </Paper>
      )}
      {(warning || Boolean(saved?.touched?.count)) && (
        <Dialog opened onClose={reset} title={t('Rules of {{name}}', { name })}>
          {warning && <TouchedBookings touched={warning} onBack={reset} onSave={submit} busy={isPending} />}
          {saved?.touched && <TouchedBookings touched={saved.touched} onDone={reset} />}
        </Dialog>
      )}
    </form>
  );
}
