import { Button, Group, MultiSelect, Stack, Text } from '@mantine/core';
import type { Hotel, RoomView } from '@roomlog/contracts';
import { IconPrinter } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { Managed } from '../hotels/Managed.js';
import { Printout } from '../shell/Printout.js';
import { QrCode } from '../shell/QrCode.js';
import { Loaded } from '../shell/states.js';
import classes from './codes.module.css';

const ON_SCREEN = 48;

export function RoomCodes(): ReactNode {
  return <Managed>{(hotel) => <CodesOf hotel={hotel} />}</Managed>;
}

function CodesOf({ hotel }: { hotel: Hotel }): ReactNode {
  const query = useQuery(readAll('GET /rooms', { query: { hotelId: hotel.id, desks: 'true' } }));
  const [chosen, setChosen] = useState<string[]>([]);
  const [printing, setPrinting] = useState(false);
  const wanted = (query.data ?? []).filter(({ id }) => chosen.length === 0 || chosen.includes(id));
  return (
    <Stack>
      <Text c="dimmed" size="sm">
        {t('Put each up in its room. It leads to {{origin}}, so print from the address that phones can reach.', {
          origin: location.origin,
        })}
      </Text>
      <Group align="flex-end" justify="space-between">
        <MultiSelect
          label={t('Rooms and desks')}
          placeholder={chosen.length > 0 ? undefined : t('All')}
          searchable
          limit={200}
          flex="0 1 420px"
          data={query.data?.map(({ id, name }) => ({ value: id, label: name }))}
          value={chosen}
          onChange={setChosen}
        />
        <Button
          leftSection={<IconPrinter size={18} />}
          disabled={wanted.length === 0}
          onClick={() => setPrinting(true)}
        >
          {t('Print')}
        </Button>
      </Group>
      <Loaded query={query}>{() => <Cards rooms={wanted.slice(0, ON_SCREEN)} hotel={hotel} />}</Loaded>
      {printing && (
        <Printout onDone={() => setPrinting(false)}>
          <Cards rooms={wanted} hotel={hotel} />
        </Printout>
      )}
    </Stack>
  );
}

function Cards({ rooms, hotel }: { rooms: readonly RoomView[]; hotel: Hotel }): ReactNode {
  return (
    <ul className={classes.cards}>
      {rooms.map(({ id, name }) => (
        <li key={id}>
          <strong>{name}</strong>
          <QrCode
            text={`${location.origin}/room/${id}?hotel=${hotel.id}`}
            label={t('Code of {{name}}', { name })}
            size="44mm"
          />
          <span>{t('Scan to check in, or to report a fault')}</span>
        </li>
      ))}
    </ul>
  );
}
