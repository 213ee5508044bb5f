import { Button, Paper, SimpleGrid, Table, Text } from '@mantine/core';
import {
  WEEKDAYS,
  type Analytics,
  type AnalyticsExportQuery,
  type AnalyticsQuery,
  type Figures,
} from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { ExportMenu } from '../exports/ExportMenu.js';
import { formatNumber } from '../language.js';
import { Card } from '../shell/Card.js';
import { formatDuration } from '../time/duration.js';
import { weekdayName } from '../time/wall-clock.js';
import { Bars, HeatMap, type Amount } from './Charts.js';
import { measures, percent } from './measures.js';

const PAGE = 25;

const shareOf = ({ usedMinutes, openMinutes }: Figures): number => usedMinutes / openMinutes || 0;
const busiestFirst = <Item extends Figures>(items: readonly Item[]): Item[] =>
  items.toSorted((a, b) => shareOf(b) - shareOf(a));
const utilisations = (items: Analytics['types']): Amount[] =>
  busiestFirst(items)
    .slice(0, PAGE)
    .map((item) => ({ label: item.name, value: shareOf(item), text: percent(item.usedMinutes, item.openMinutes) }));

export function Report({ report, query }: { report: Analytics; query: AnalyticsQuery }): ReactNode {
  const { total, hotels, types, hours, leadTimes, turnedAway } = report;
  const card = (table: AnalyticsExportQuery['table'], title: string, note: string, content: ReactNode): ReactNode => (
    <Card
      title={title}
      note={note}
      actions={<ExportMenu path="/exports/analytics" query={{ ...query, table }} about={title} />}
    >
      {content}
    </Card>
  );
  const week = WEEKDAYS.map((weekday, day) => ({
    label: weekdayName(day, 'long'),
    hours: hours
      .filter((each) => each.weekday === weekday)
      .map(({ bookedMinutes, roomMinutes }) => ({
        value: bookedMinutes / roomMinutes || 0,
        text: percent(bookedMinutes, roomMinutes),
      })),
  }));
  const sizes = [...new Set(turnedAway.map(({ fromSeats }) => fromSeats))].map((from, band, all) => {
    const next = all[band + 1];
    return {
      label: next ? t('{{from}}–{{to}} seats', { from, to: next - 1 }) : t('{{from}} or more', { from }),
      hours: turnedAway
        .filter(({ fromSeats }) => fromSeats === from)
        .map(({ refusals }) => ({ value: refusals, text: formatNumber(refusals) })),
    };
  });
  const leads = leadTimes.map(({ fromHours, bookings }, band) => {
    const next = leadTimes[band + 1]?.fromHours;
    const label = next
      ? t('{{from}} to {{to}}', { from: fromHours && formatDuration(60 * fromHours), to: formatDuration(60 * next) })
      : t('{{from}} or more', { from: formatDuration(60 * fromHours) });
    return { label, value: bookings, text: formatNumber(bookings) };
  });
  return (
    <>
      <SimpleGrid component="dl" cols={{ base: 1, xs: 2, md: 3 }} m={0}>
        {measures().map(({ label, definition, valueOf }) => (
          <Paper key={label} withBorder p="md">
            <Text component="dt" size="sm" fw={600}>
              {label}
            </Text>
            <Text component="dd" fz={30} fw={650}>
              {valueOf(total)}
            </Text>
            <Text component="dd" size="xs" c="dimmed">
              {definition}
            </Text>
          </Paper>
        ))}
      </SimpleGrid>
      {hotels.length > 1 &&
        card(
          'hotels',
          t('Utilisation by hotel'),
          t('The busiest first. Desks are left out, as above.'),
          <Bars amounts={utilisations(hotels)} />,
        )}
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        {card(
          'types',
          t('Utilisation by type'),
          t('Each room by its own opening hours.'),
          <Bars amounts={utilisations(types)} />,
        )}
        {card(
          'leadTimes',
          t('How far ahead people book'),
          t('Bookings, by their lead time.'),
          <Bars amounts={leads} />,
        )}
      </SimpleGrid>
      {card(
        'hours',
        t('When rooms are booked'),
        t("The share of all rooms that is booked in each hour, open or not, by the hotel's clocks."),
        <HeatMap label={t('Booked, by weekday and hour')} rows={week} />,
      )}
      {card(
        'turnedAway',
        t('Demand turned away'),
        t('Refusals, by the size of the room and the hour of the start that were asked for.'),
        <HeatMap label={t('Refusals, by size and hour')} rows={sizes} />,
      )}
      {card(
        'rooms',
        t('Room by room'),
        t('The busiest first. A section is also in use while its hall is.'),
        <Rooms report={report} />,
      )}
    </>
  );
}

function Rooms({ report: { rooms, hotels } }: { report: Analytics }): ReactNode {
  const [most, setMost] = useState(PAGE);
  const hotelOf = (id: string): string | false | undefined =>
    hotels.length > 1 && hotels.find((hotel) => hotel.id === id)?.name;
  const body = busiestFirst(rooms)
    .slice(0, most)
    .map((room) => [
      [room.name, hotelOf(room.hotelId)].filter(Boolean).join(' · '),
      formatNumber(room.bookings),
      ...measures().map(({ valueOf }) => valueOf(room)),
    ]);
  return (
    <>
      <Table.ScrollContainer minWidth={760} type="native" tabIndex={0} role="group" aria-label={t('Rooms')}>
        <Table tabularNums data={{ head: [t('Room'), t('Bookings'), ...measures().map(({ label }) => label)], body }} />
      </Table.ScrollContainer>
      {rooms.length > most && (
        <Button variant="default" onClick={() => setMost(4 * most)}>
          {t('Show more')}
        </Button>
      )}
    </>
  );
}
