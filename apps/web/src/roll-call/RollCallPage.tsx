import { Anchor, Button, Checkbox, Group, Text } from '@mantine/core';
import type { RollCallView } from '@roomlog/contracts';
import { IconPrinter, IconRun } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { useHotel } from '../hotels/hotels.js';
import { Card } from '../shell/Card.js';
import { Page } from '../shell/Page.js';
import { Empty, Loaded } from '../shell/states.js';
import { formatMoment } from '../time/wall-clock.js';
import { groupsOf, type Line } from './lines.js';
import classes from './roll-call.module.css';
import { useTicks, type Ticks } from './use-ticks.js';

const REFRESH_EVERY = 10_000;

export function RollCallPage(): ReactNode {
  const hotel = useHotel();
  const ticks = useTicks(hotel.id);
  const query = useQuery({
    ...read('GET /roll-call', { query: { hotelId: hotel.id } }),
    staleTime: 0,
    refetchInterval: REFRESH_EVERY,
  });
  return (
    <Page
      title={t('Roll call')}
      note={query.data && t('{{hotel}}, as of {{time}}', { hotel: hotel.name, time: formatMoment(query.data.at) })}
      actions={
        <Group gap="xs" className={classes.onScreen}>
          {ticks.count > 0 && (
            <Button variant="default" onClick={ticks.clear}>
              {t('Clear the ticks')}
            </Button>
          )}
          <Button leftSection={<IconPrinter size={18} />} onClick={() => print()}>
            {t('Print')}
          </Button>
        </Group>
      }
    >
      <Loaded query={query}>{(roll) => <Roll roll={roll} ticks={ticks} />}</Loaded>
    </Page>
  );
}

function Roll({ roll, ticks }: { roll: RollCallView; ticks: Ticks }): ReactNode {
  const groups = groupsOf(roll);
  const all = groups.flatMap(({ lines }) => lines);
  if (all.length === 0)
    return (
      <Empty icon={IconRun} title={t('Nobody is listed')}>
        {t(
          'No visitor is signed in, and no room or desk is booked for now. Staff and overnight guests are not listed here.',
        )}
      </Empty>
    );
  return (
    <>
      <Text role="status" fw={600} size="lg">
        {t('Still to account for: {{left}} of {{all}}', {
          left: all.filter(({ id }) => !ticks.has(id)).length,
          all: all.length,
        })}
      </Text>
      {groups.map(({ title, note, lines }) => (
        <Card key={title} title={`${title} (${lines.length})`} note={note}>
          <ul className={classes.list}>
            {lines.map((line) => (
              <Entry key={line.id} line={line} ticks={ticks} />
            ))}
          </ul>
        </Card>
      ))}
      <Text c="dimmed" size="sm">
        {t('Staff without a desk and overnight guests are not listed. Ticks stay on this device.')}
      </Text>
    </>
  );
}

function Entry({ line: { id, name, details, phone }, ticks }: { line: Line; ticks: Ticks }): ReactNode {
  return (
    <li>
      <Checkbox
        size="lg"
        label={name}
        description={details.filter(Boolean).join(' · ')}
        checked={ticks.has(id)}
        onChange={() => ticks.toggle(id)}
      />
      {phone && <Anchor href={`tel:${phone.replaceAll(/[^\d+]/g, '')}`}>{phone}</Anchor>}
    </li>
  );
}
