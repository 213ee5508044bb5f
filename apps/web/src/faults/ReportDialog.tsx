import { Checkbox, FileInput, NativeSelect, Select, Stack, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { notifications } from '@mantine/notifications';
import type { FaultView } from '@roomlog/contracts';
import { IconCamera } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { lighten } from '../admin/rooms/lighten.js';
import { useAttempt } from '../api/attempt.js';
import { api, type InputOf } from '../api/client.js';
import { explain } from '../api/problem.js';
import { readAll } from '../api/queries.js';
import { useHotels } from '../hotels/hotels.js';
import { Dialog } from '../shell/Dialog.js';
import { FormEnd } from '../shell/FormEnd.js';
import { OpenFaults } from './OpenFaults.js';

interface Props {
  hotelId: string;
  roomId?: string;
  onClose: () => void;
  onReported?: (fault: FaultView) => void;
}

export async function addPhoto(id: string, file: File): Promise<FaultView> {
  return api('PUT /faults/{id}/photo', { id, body: await lighten(file) });
}

export function ReportDialog({ hotelId, roomId: given, onClose, onReported }: Props): ReactNode {
  const { data: rooms = [] } = useQuery(readAll('GET /rooms', { query: { hotelId, desks: 'true' } }));
  const stock = useHotels().hotels.find(({ id }) => id === hotelId)?.equipment ?? [];
  const form = useForm({
    initialValues: { roomId: given ?? '', item: '', description: '', severe: false, photo: null as File | null },
    validate: {
      roomId: (id) => (id ? null : t('Choose a room.')),
      description: (text) => (text.trim() ? null : t('Say what is wrong.')),
    },
  });
  const { photo, item, ...fields } = form.values;
  const room = rooms.find(({ id }) => id === fields.roomId);
  const items = [...new Set([...(room?.amenities ?? []), ...stock.map(({ name }) => name)])];
  const report = useAttempt(async (input: InputOf<'POST /faults'>) => {
    const fault = await api('POST /faults', input);
    // The report stands without it, and must not be sent twice.
    const warn = (error: unknown): unknown =>
      notifications.show({ color: 'red', title: t('The photo was not added'), message: explain(error) });
    if (photo) await addPhoto(fault.id, photo).catch(warn);
    return fault;
  });

  function onSuccess(fault: FaultView): void {
    notifications.show({ message: t('Thank you. The fault is reported.'), role: 'status' });
    onClose();
    onReported?.(fault);
  }

  return (
    <Dialog opened onClose={onClose} title={t('Report a fault')}>
      <form
        onSubmit={form.onSubmit(() =>
          report.mutate({ body: { ...fields, item: items.includes(item) ? item : undefined } }, { onSuccess }),
        )}
      >
        <Stack>
          {!given && (
            <Select
              label={t('Room or desk')}
              searchable
              limit={200}
              data-autofocus
              data={rooms.map(({ id, name }) => ({ value: id, label: name }))}
              {...form.getInputProps('roomId')}
            />
          )}
          {room && <OpenFaults hotelId={hotelId} roomId={room.id} />}
          <NativeSelect
            label={t('What is broken')}
            data={[{ value: '', label: t('The room, or something else') }, ...items]}
            {...form.getInputProps('item')}
          />
          <Textarea
            label={t('What is wrong')}
            description={t('Everyone who books here can read it.')}
            rows={3}
            maxLength={4000}
            {...form.getInputProps('description')}
          />
          <FileInput
            label={t('Photo')}
            placeholder={t('Take or choose one')}
            accept="image/jpeg,image/png,image/webp,image/avif"
            leftSection={<IconCamera size={18} />}
            {...form.getInputProps('photo')}
          />
          <Checkbox label={t('The room cannot be used')} {...form.getInputProps('severe', { type: 'checkbox' })} />
          <FormEnd change={report} onCancel={onClose}>
            {t('Report it')}
          </FormEnd>
        </Stack>
      </form>
    </Dialog>
  );
}
