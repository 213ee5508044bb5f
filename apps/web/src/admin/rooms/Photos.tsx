import { Alert, Badge, Button, FileButton, Group, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import type { RoomView } from '@roomlog/contracts';
import { IconAlertTriangle, IconPhoto, IconTrash, IconUpload } from '@tabler/icons-react';
import { t } from 'i18next';
import { useRef, useState, type ReactNode } from 'react';
import { api } from '../../api/client.js';
import { explain, problemIn } from '../../api/problem.js';
import { useWrite, useChange } from '../../api/queries.js';
import { RoomPhoto } from '../../rooms/RoomPhoto.js';
import { Empty, Failure } from '../../shell/states.js';
import { RowAction } from '../register/EntryTable.js';
import { lighten } from './lighten.js';

const MAX_PHOTOS = 8;

/** One after another, so that they keep their order. Gives the reasons why any were refused. */
async function uploadAll(id: string, files: File[]): Promise<string[]> {
  const refusals: string[] = [];
  for (const file of files) {
    await api('POST /rooms/{id}/photos', { id, body: await lighten(file) }).catch((error: unknown) => {
      const reason = problemIn(error)?.status === 413 ? t('This picture is too large.') : explain(error);
      refusals.push(t('{{file}}: {{reason}}', { file: file.name, reason }));
    });
  }
  return refusals;
}

export function Photos({ room, onDone }: { room: RoomView; onDone: () => void }): ReactNode {
  const upload = useChange((files: File[]) => uploadAll(room.id, files));
  const resetPicker = useRef<() => void>(null);
  function add(files: File[]): void {
    upload.mutate(files);
    resetPicker.current?.();
  }
  return (
    <Stack>
      {room.photos.length === 0 ? (
        <Empty icon={IconPhoto} title={t('No photos yet')}>
          {t('Staff see them when they look for a room.')}
        </Empty>
      ) : (
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
          {room.photos.map((photoId, index) => (
            <Photo key={photoId} room={room} photoId={photoId} number={index + 1} />
          ))}
        </SimpleGrid>
      )}
      {upload.data?.map((refusal) => (
        <Alert key={refusal} color="red" icon={<IconAlertTriangle />}>
          {refusal}
        </Alert>
      ))}
      <Text size="xs" c="dimmed">
        {t('Up to eight photos, as JPEG, PNG, WebP or AVIF. Their location data is removed.')}
      </Text>
      <Group justify="space-between">
        <FileButton multiple accept="image/jpeg,image/png,image/webp,image/avif" resetRef={resetPicker} onChange={add}>
          {(picker) => (
            <Button
              leftSection={<IconUpload size={16} />}
              loading={upload.isPending}
              disabled={room.photos.length >= MAX_PHOTOS}
              {...picker}
            >
              {t('Add photos')}
            </Button>
          )}
        </FileButton>
        <Button variant="default" onClick={onDone}>
          {t('Done')}
        </Button>
      </Group>
    </Stack>
  );
}

function Photo({ room, photoId, number }: { room: RoomView; photoId: string; number: number }): ReactNode {
  const [asking, setAsking] = useState(false);
  const removal = useWrite('DELETE /rooms/{id}/photos/{photoId}');
  return (
    <Paper withBorder style={{ overflow: 'hidden' }}>
      <div>
        <RoomPhoto room={room} photoId={photoId} />
      </div>
      <Group justify="flex-end" gap={6} px="xs" h={44}>
        {number === 1 && !asking && (
          <Badge variant="light" me="auto">
            {t('Shown first')}
          </Badge>
        )}
        {asking ? (
          <>
            <Button size="xs" variant="default" autoFocus onClick={() => setAsking(false)}>
              {t('Keep')}
            </Button>
            <Button
              size="xs"
              color="red"
              loading={removal.isPending}
              onClick={() => removal.mutate({ id: room.id, photoId })}
            >
              {t('Remove')}
            </Button>
          </>
        ) : (
          <RowAction
            icon={IconTrash}
            label={t('Remove photo {{number}}', { number })}
            onClick={() => setAsking(true)}
          />
        )}
      </Group>
      <Failure error={removal.error} />
    </Paper>
  );
}
