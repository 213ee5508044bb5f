import { Button, Checkbox, NativeSelect, SimpleGrid } from '@mantine/core';
import type { Hotel } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { formatNumber } from '../language.js';
import { Card } from '../shell/Card.js';
import type { Choices } from './send-file.js';
import type { Run } from './use-run.js';

const AT_ONCE = 12;
/** No id has a space. */
const LEAVE_OUT = 'leave out';

interface Props {
  hotel: Hotel;
  run: Run;
  choices: Choices;
  onChoose: (changes: Choices) => void;
}

/** The names in the file that are not the hotel's rooms. */
export function RoomChoices({ hotel, run, choices, onChoose }: Props): ReactNode {
  const [limit, setLimit] = useState(AT_ONCE);
  const { data: rooms = [] } = useQuery(readAll('GET /rooms', { query: { hotelId: hotel.id } }));
  const chosen = new Map(Object.entries(choices.rooms ?? {}));
  const strange = run.rooms.filter(({ name, result }) => name !== '' && (result !== 'found' || chosen.has(name)));
  const lacking = strange.filter(({ name }) => !chosen.has(name)).length;
  const hasRoomless = choices.roomId !== undefined || run.rows.some(({ code }) => code === 'no-room');
  if (strange.length === 0 && !hasRoomless) return null;

  const offered = rooms.map(({ id, name }) => ({ value: id, label: name }));
  function choose(name: string, value: string): void {
    if (value === '') chosen.delete(name);
    else chosen.set(name, value === LEAVE_OUT ? null : value);
    onChoose({ rooms: Object.fromEntries(chosen) });
  }
  return (
    <Card
      title={t('Rooms')}
      note={
        strange.length > 0 &&
        t('{{name}} has no rooms by these names. Add them, or say which room is meant.', { name: hotel.name })
      }
    >
      {lacking > 0 && (
        <Checkbox
          label={t('Add {{count}} new rooms', { count: lacking, defaultValue_one: 'Add {{count}} new room' })}
          checked={choices.createRooms === 'true'}
          onChange={({ currentTarget }) => onChoose({ createRooms: currentTarget.checked ? 'true' : undefined })}
        />
      )}
      <SimpleGrid cols={{ base: 1, xs: 2, md: 4 }} spacing="sm" style={{ alignItems: 'end', overflowWrap: 'anywhere' }}>
        {hasRoomless && (
          <NativeSelect
            label={t('Rows without a room')}
            value={choices.roomId ?? ''}
            data={[{ value: '', label: t('Leave out') }, ...offered]}
            onChange={({ currentTarget }) => onChoose({ roomId: currentTarget.value || undefined })}
          />
        )}
        {strange.slice(0, limit).map(({ name, rows }) => (
          <NativeSelect
            key={name}
            label={name}
            description={t('{{amount}} rows', {
              count: rows,
              amount: formatNumber(rows),
              defaultValue_one: '{{amount}} row',
            })}
            value={chosen.has(name) ? (chosen.get(name) ?? LEAVE_OUT) : ''}
            data={[
              { value: '', label: choices.createRooms ? t('A new room') : t('No such room') },
              { value: LEAVE_OUT, label: t('Leave out') },
              ...offered,
            ]}
            onChange={({ currentTarget }) => choose(name, currentTarget.value)}
          />
        ))}
      </SimpleGrid>
      {strange.length > limit && (
        <Button variant="default" size="xs" mx="auto" onClick={() => setLimit(limit * 4)}>
          {t('Show more rooms')}
        </Button>
      )}
    </Card>
  );
}
