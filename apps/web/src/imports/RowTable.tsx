import { Badge, Table, Text } from '@mantine/core';
import type { ImportRow } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatHours, formatPeriod } from '../time/wall-clock.js';
import classes from './imports.module.css';

export const resultNames = (dryRun: boolean): Record<ImportRow['result'], string> => ({
  accepted: dryRun ? t('To book') : t('Booked'),
  refused: t('Refused'),
  skipped: t('Skipped'),
});

const LOOKS = {
  accepted: { variant: 'light' },
  refused: { variant: 'filled', color: 'red' },
  skipped: { variant: 'default' },
};

function reasonOf({ clash, code, detail }: ImportRow): string | undefined {
  if (code !== 'room-taken' || !clash) return detail;
  const hours = formatHours(clash);
  return clash.row === undefined
    ? t('The room is already booked, {{hours}}.', { hours })
    : t('Row {{row}} has the room, {{hours}}.', { row: clash.row, hours });
}

export function RowTable({ rows, dryRun }: { rows: readonly ImportRow[]; dryRun: boolean }): ReactNode {
  const names = resultNames(dryRun);
  return (
    <Table className={classes.rows} aria-label={t('Rows')} verticalSpacing="xs">
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={72}>{t('Row')}</Table.Th>
          <Table.Th>{t('Title')}</Table.Th>
          <Table.Th w="15%">{t('Room')}</Table.Th>
          <Table.Th w="24%">{t('When')}</Table.Th>
          <Table.Th w="30%">{t('Result')}</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((each, place) => {
          const { row, title, room, start, end, result } = each;
          return (
            <Table.Tr key={place}>
              <Table.Td c="dimmed">{row}</Table.Td>
              <Table.Td fw={500}>{title}</Table.Td>
              <Table.Td>{room}</Table.Td>
              <Table.Td>{start && end && formatPeriod({ start, end })}</Table.Td>
              <Table.Td>
                <Badge {...LOOKS[result]}>{names[result]}</Badge>
                <Text size="sm" c="dimmed">
                  {reasonOf(each)}
                </Text>
              </Table.Td>
            </Table.Tr>
          );
        })}
      </Table.Tbody>
    </Table>
  );
}
