import { Stack } from '@mantine/core';
import type { Person, VisitView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { useAttempt } from '../api/attempt.js';
import { api, type InputOf } from '../api/client.js';
import { useWrite } from '../api/queries.js';
import { ColleagueField } from '../booking/ColleagueField.js';
import { useUser } from '../session/session.js';
import { Dialog } from '../shell/Dialog.js';
import { FormEnd } from '../shell/FormEnd.js';
import { PeriodFields } from '../time/PeriodFields.js';
import { wallTimeOf } from '../time/wall-clock.js';
import { doorStep } from './door-step.js';
import { useVisitorForm, VisitorFields } from './VisitorFields.js';
import { visitorName } from './words.js';

interface Props {
  hotelId: string;
  /** Without one, it signs in somebody who was not expected. */
  visit?: VisitView;
  onClose: () => void;
}

export function VisitorDialog({ hotelId, visit, onClose }: Props): ReactNode {
  const form = useVisitorForm(visit?.visitor);
  const [host, setHost] = useState<Person | null>(visit?.host ?? null);
  const [before] = useState(
    visit && !visit.bookingId ? { start: wallTimeOf(visit.start), end: wallTimeOf(visit.end) } : undefined,
  );
  const [period, setPeriod] = useState(before);
  const isStaff = useUser().may('serve', hotelId);
  const walkIn = useAttempt((input: InputOf<'POST /visits/walk-in'>) => doorStep(api('POST /visits/walk-in', input)));
  const change = useWrite('PATCH /visits/{id}');

  const save = form.onSubmit((visitor) => {
    const [hostId, ending] = [host?.id, { onSuccess: onClose }];
    if (!visit) return walkIn.mutate({ body: { hotelId, visitor, hostId } }, ending);
    // Either would send them a mail.
    const body = { hostId, ...(form.isDirty() && { visitor }), ...(period !== before && period) };
    return change.mutate({ id: visit.id, ifMatch: visit.version, body }, ending);
  });
  return (
    <Dialog
      opened
      onClose={onClose}
      title={visit ? t('Edit {{name}}', { name: visitorName(visit) }) : t('Sign in a visitor')}
    >
      <form onSubmit={save}>
        <Stack gap="sm">
          <VisitorFields form={form} />
          {period && <PeriodFields value={period} onChange={setPeriod} />}
          {isStaff && (
            <ColleagueField hotelId={hotelId} label={t('Host')} description={null} value={host} onChange={setHost} />
          )}
          <FormEnd change={visit ? change : walkIn} onCancel={onClose}>
            {visit ? t('Save') : t('Sign in')}
          </FormEnd>
        </Stack>
      </form>
    </Dialog>
  );
}
