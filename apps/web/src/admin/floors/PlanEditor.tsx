import { Button, FileButton, Group, NativeSelect, Paper, Select, Stack, Text, Title } from '@mantine/core';
import type { FloorView, Shape } from '@roomlog/contracts';
import { IconUpload } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../../api/client.js';
import { mergedList } from '../../api/changes.js';
import { readAll, useChange, useWrite } from '../../api/queries.js';
import type { Point } from '../../floors/geometry.js';
import { LeavingGuard } from '../../shell/LeavingGuard.js';
import { Failure } from '../../shell/states.js';
import { Board } from './Board.js';
import { rectangle } from './outlines.js';

export function PlanEditor({ floor: opened, onDone }: { floor: FloorView; onDone: () => void }): ReactNode {
  const { id, hotelId } = opened;
  const { data: rooms = [] } = useQuery(readAll('GET /rooms', { query: { hotelId, desks: 'true' } }));
  const [shapes, setShapes] = useState<Shape[]>(opened.shapes);
  const [chosenId, setChosenId] = useState<string>();
  const [zoom, setZoom] = useState(1);
  const [floor, setFloor] = useState(opened);
  const upload = useWrite('PUT /floors/{id}/plan');
  const saving = useChange(async () => {
    // A colleague may have drawn others meanwhile.
    const { shapes: stored, version } = await api('GET /floors/{id}', { id });
    const merged = mergedList({ opened: opened.shapes, edited: shapes, stored }, ({ roomId }) => roomId);
    return api('PATCH /floors/{id}', { id, ifMatch: version, body: { shapes: merged } });
  });
  const drawn = new Set(shapes.map(({ roomId }) => roomId));
  const names = new Map(rooms.map((room) => [room.id, room.name]));
  const without = (roomId: string): Shape[] => shapes.filter((shape) => shape.roomId !== roomId);
  const draw = (roomId: string, corners: Point[]): void =>
    setShapes((before) => [...before.filter((shape) => shape.roomId !== roomId), { roomId, corners }]);
  const optionsOf = (areDrawn: boolean): { value: string; label: string }[] =>
    rooms.filter((room) => drawn.has(room.id) === areDrawn).map((room) => ({ value: room.id, label: room.name }));

  function place(roomId: string): void {
    draw(roomId, rectangle([4500, 4500], [5500, 5500]));
    document.querySelector<SVGElement>('#board')?.focus();
  }

  return (
    <Stack gap="sm">
      <Group justify="space-between">
        <Title order={2}>{floor.name}</Title>
        <Group gap="xs">
          <FileButton
            accept="image/jpeg,image/png,image/webp,image/avif"
            onChange={(body) => body && upload.mutate({ id, body }, { onSuccess: setFloor })}
          >
            {(picker) => (
              <Button variant="default" leftSection={<IconUpload size={16} />} loading={upload.isPending} {...picker}>
                {floor.plan ? t('Replace the plan') : t('Upload a plan')}
              </Button>
            )}
          </FileButton>
          <Button variant="default" onClick={onDone}>
            {shapes === opened.shapes ? t('Close') : t('Discard the changes')}
          </Button>
          <Button loading={saving.isPending} onClick={() => saving.mutate(undefined, { onSuccess: onDone })}>
            {t('Save')}
          </Button>
        </Group>
      </Group>
      <Failure error={upload.error ?? saving.error} />
      <Group gap="xs" align="flex-end">
        <Select
          label={t('Room or desk')}
          searchable
          limit={200}
          value={chosenId ?? null}
          onChange={(value) => setChosenId(value ?? undefined)}
          onFocus={({ target }) => target.select()}
          data={[
            { group: t('To draw'), items: optionsOf(false) },
            { group: t('On this plan'), items: optionsOf(true) },
          ]}
        />
        {chosenId &&
          (drawn.has(chosenId) ? (
            <Button variant="default" onClick={() => setShapes(without(chosenId))}>
              {t('Remove its outline')}
            </Button>
          ) : (
            <Button variant="default" onClick={() => place(chosenId)}>
              {t('Put it in the middle')}
            </Button>
          ))}
        <NativeSelect
          label={t('Zoom')}
          ms="auto"
          value={zoom}
          onChange={({ target }) => setZoom(Number(target.value))}
          data={[1, 2, 4].map((times) => ({ value: String(times), label: `${100 * times}%` }))}
        />
      </Group>
      <Text size="sm" c="dimmed">
        {t(
          'Choose a room, and drag across the plan to draw it. Drag a large dot to move a corner, and a small one to add a corner.',
        )}
      </Text>
      <Paper withBorder mah="80dvh" style={{ overflow: 'auto' }}>
        <Board
          {...{ floor, shapes, chosenId, zoom }}
          nameOf={(roomId) => names.get(roomId) ?? roomId}
          onChoose={setChosenId}
          onDraw={draw}
        />
      </Paper>
      {shapes !== opened.shapes && <LeavingGuard>{t('The outlines that you have drawn are not saved.')}</LeavingGuard>}
    </Stack>
  );
}
