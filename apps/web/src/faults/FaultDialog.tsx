import { Badge, Button, Checkbox, FileButton, Group, Image, Stack, Text, TextInput } from '@mantine/core';
import type { FaultView } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client.js';
import { API } from '../api/exchange.js';
import { read, useChange } from '../api/queries.js';
import { ColleagueField } from '../booking/ColleagueField.js';
import { currentSite } from '../connection/sites.js';
import { RelocationDialog } from '../relocation/RelocationDialog.js';
import { useRoomNames } from '../rooms/room-names.js';
import { nameOf } from '../session/people.js';
import { useUser } from '../session/session.js';
import { Dialog } from '../shell/Dialog.js';
import { Failure, Loaded } from '../shell/states.js';
import type { WallPeriod } from '../time/PeriodFields.js';
import { formatMoment } from '../time/wall-clock.js';
import { Closing } from './Closing.js';
import { addPhoto } from './ReportDialog.js';

export function FaultBadges({ fault: { status, severe, closedUntil } }: { fault: FaultView }): ReactNode {
  const words = { open: t('Open'), assigned: t('Assigned'), fixed: t('Fixed') };
  return (
    <>
      <Badge variant={status === 'fixed' ? 'light' : 'default'}>{words[status]}</Badge>
      {severe && status !== 'fixed' && <Badge color="red">{t('Severe')}</Badge>}
      {closedUntil && (
        <Badge variant="light" color="orange">
          {t('Room closed')}
        </Badge>
      )}
    </>
  );
}

export function FaultDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useQuery(read('GET /faults/{id}', { id }));
  const { roomId = '', hotelId, item } = query.data ?? {};
  const room = useRoomNames(hotelId)(roomId);
  const [clearing, setClearing] = useState<WallPeriod>();
  const back = (): void => setClearing(undefined);
  if (clearing) return <RelocationDialog roomId={roomId} {...clearing} onClose={back} onDone={back} />;
  return (
    <Dialog opened onClose={onClose} title={[room || t('Fault'), item].filter(Boolean).join(' · ')}>
      <Loaded query={query}>{(fault) => <Fault fault={fault} onClear={setClearing} />}</Loaded>
    </Dialog>
  );
}

function Fault({ fault, onClear }: { fault: FaultView; onClear: (period: WallPeriod) => void }): ReactNode {
  const { id, hotelId, status, severe, description, reportedBy, reportedAt, assignedTo = null, fixedAt, photo } = fault;
  const user = useUser();
  const isStaff = user.may('serve', hotelId);
  const isOpen = status !== 'fixed';
  const [remedy, setRemedy] = useState('');
  const { mutate: act, isPending, error } = useChange((step: () => Promise<unknown>) => step());
  return (
    <Stack>
      <Group gap="xs">
        <FaultBadges fault={fault} />
      </Group>
      <div style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
        <Text dir="auto">{description ?? t('Its description was erased.')}</Text>
        <Text size="sm" c="dimmed">
          {[formatMoment(reportedAt), reportedBy && nameOf(reportedBy)].filter(Boolean).join(' · ')}
        </Text>
        {fixedAt && (
          <Text size="sm" mt="xs">
            {t('Fixed on {{time}}.', { time: formatMoment(fixedAt) })} {fault.remedy}
          </Text>
        )}
      </div>
      {photo && (
        <Image
          src={`${currentSite()}${API}/faults/${id}/photo?${photo}`}
          alt={t('Photo of the fault')}
          mah={280}
          fit="contain"
          radius="md"
        />
      )}
      {reportedBy && (
        <Group gap="xs">
          <FileButton
            accept="image/jpeg,image/png,image/webp,image/avif"
            onChange={(file) => file && act(() => addPhoto(id, file))}
          >
            {(picker) => (
              <Button variant="default" size="xs" {...picker}>
                {photo ? t('Replace the photo') : t('Add a photo')}
              </Button>
            )}
          </FileButton>
          {photo && (
            <Button variant="default" size="xs" onClick={() => act(() => api('DELETE /faults/{id}/photo', { id }))}>
              {t('Remove the photo')}
            </Button>
          )}
        </Group>
      )}
      {isStaff && isOpen && (
        <>
          <Checkbox
            label={t('The room cannot be used')}
            checked={severe}
            onChange={() => act(() => api('PATCH /faults/{id}', { id, body: { severe: !severe } }))}
          />
          <ColleagueField
            hotelId={hotelId}
            label={t('Assigned to')}
            description={null}
            value={assignedTo}
            onChange={(person) => act(() => api('POST /faults/{id}/assign', { id, body: { to: person?.id ?? null } }))}
          />
        </>
      )}
      <Closing fault={fault} onClear={onClear} />
      {isOpen && (isStaff || assignedTo?.id === user.id) && (
        <Group gap="xs" align="flex-end">
          <TextInput
            label={t('What was done')}
            flex={1}
            maxLength={4000}
            value={remedy}
            onChange={({ target }) => setRemedy(target.value)}
          />
          <Button
            disabled={isPending}
            onClick={() => act(() => api('POST /faults/{id}/fix', { id, body: { remedy } }))}
          >
            {t('Mark as fixed')}
          </Button>
        </Group>
      )}
      {!isOpen && (isStaff || reportedBy?.id === user.id) && (
        <Button
          variant="default"
          disabled={isPending}
          onClick={() => act(() => api('POST /faults/{id}/reopen', { id }))}
        >
          {t('It is not fixed')}
        </Button>
      )}
      <Failure error={error} />
    </Stack>
  );
}
