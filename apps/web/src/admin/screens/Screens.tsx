import { Button, NativeSelect, Select, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Hotel, ScreenView } from '@roomlog/contracts';
import { IconDeviceTablet } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../../api/client.js';
import { readAll } from '../../api/queries.js';
import { Managed } from '../../hotels/Managed.js';
import { useRoomNames } from '../../rooms/room-names.js';
import { SCREEN_PATH } from '../../screens/paths.js';
import { formatClock, formatDay } from '../../time/wall-clock.js';
import { EntryForm, type Ending } from '../register/EntryForm.js';
import { Named } from '../register/EntryTable.js';
import { Register } from '../register/Register.js';

const kindNames = (): Record<ScreenView['kind'], string> => ({
  door: t('Door sign'),
  lobby: t('Lobby board'),
  kiosk: t('Visitor kiosk'),
});

function standingOf({ code, codeUntil, pairedAt }: ScreenView): string {
  if (pairedAt) return t('Paired on {{day}}', { day: formatDay(pairedAt) });
  return codeUntil
    ? t('Code {{code}}, until {{time}}', { code, time: formatClock(codeUntil) })
    : t('Its code ran out. Add it anew.');
}

export function Screens(): ReactNode {
  return <Managed>{(hotel) => <ScreensOf hotel={hotel} />}</Managed>;
}

function ScreensOf({ hotel: { id: hotelId } }: { hotel: Hotel }): ReactNode {
  const roomName = useRoomNames(hotelId);
  const query = useQuery({
    ...readAll('GET /screens', { query: { hotelId } }),
    refetchInterval: ({ state }) => (state.data?.some(({ code }) => code) ? 3000 : 60_000),
  });
  const placeOf = ({ kind, roomId }: ScreenView): string =>
    [kindNames()[kind], roomId && roomName(roomId)].filter(Boolean).join(' · ');
  return (
    <Register<ScreenView>
      query={query}
      icon={IconDeviceTablet}
      words={{
        about: t('Any tablet with a browser can be a door sign, a lobby board or a kiosk for visitors.'),
        search: t('Search screens'),
        add: t('Add a screen'),
        none: t('No screens yet'),
      }}
      columns={[
        { heading: t('Screen'), cell: (screen) => <Named name={screen.name} note={placeOf(screen)} /> },
        { heading: t('Status'), cell: (screen) => <Text size="sm">{standingOf(screen)}</Text> },
      ]}
      keywords={(screen) => [placeOf(screen)]}
      mayAdd
      mayEdit={() => false}
      form={(_, ending) => <ScreenForm hotelId={hotelId} {...ending} />}
      retirement={{
        allowed: () => true,
        consequence: t('It goes blank at once, and asks for a new code.'),
        retire: ({ id }) => api('DELETE /screens/{id}', { id }),
        words: (name) => ({
          verb: t('Revoke'),
          action: t('Revoke {{name}}', { name }),
          question: t('Revoke {{name}}?', { name }),
          done: t('{{name}} is revoked.', { name }),
        }),
      }}
    />
  );
}

function ScreenForm({ hotelId, onDone, onCancel }: Ending<ScreenView> & { hotelId: string }): ReactNode {
  const { data: rooms = [] } = useQuery(readAll('GET /rooms', { query: { hotelId } }));
  const form = useForm<{ kind: ScreenView['kind']; roomId: string; name: string }>({
    initialValues: { kind: 'door', roomId: '', name: '' },
    validate: { roomId: (id, { kind }) => (id || kind !== 'door' ? null : t('Choose a room.')) },
  });
  const [made, setMade] = useState<ScreenView>();
  const { kind } = form.values;
  const room = kind === 'door' ? rooms.find(({ id }) => id === form.values.roomId) : undefined;
  const usualName = room ? t('Sign of {{room}}', { room: room.name }) : kindNames()[kind];
  if (made)
    return (
      <Stack ta="center">
        <Text>
          {t('On the tablet, open {{address}} and type this code.', { address: location.origin + SCREEN_PATH })}
        </Text>
        <Text ff="monospace" fz={40} fw={700} role="status">
          {made.code}
        </Text>
        <Text size="sm" c="dimmed">
          {t('It works once, until {{time}}.', { time: formatClock(made.codeUntil ?? '') })}
        </Text>
        <Button autoFocus onClick={() => onDone?.(made)}>
          {t('Done')}
        </Button>
      </Stack>
    );
  return (
    <EntryForm
      form={form}
      save={({ name }) =>
        api('POST /screens', { body: { hotelId, kind, roomId: room?.id, name: name.trim() || usualName } })
      }
      onDone={setMade}
      onCancel={onCancel}
    >
      <NativeSelect
        label={t('Kind')}
        data-autofocus
        data={Object.entries(kindNames()).map(([value, label]) => ({ value, label }))}
        {...form.getInputProps('kind')}
      />
      {kind === 'door' && (
        <Select
          label={t('Room')}
          searchable
          limit={200}
          data={rooms.map(({ id, name }) => ({ value: id, label: name }))}
          {...form.getInputProps('roomId')}
        />
      )}
      <TextInput
        label={t('Name')}
        description={t('Histories and the audit show it.')}
        placeholder={usualName}
        maxLength={200}
        {...form.getInputProps('name')}
      />
    </EntryForm>
  );
}
