import { Box, Button, Loader, Menu } from '@mantine/core';
import type {
  AnalyticsExportQuery,
  AuditExportQuery,
  BookingsExportQuery,
  FreeRoomsExportQuery,
  RoomsExportQuery,
  UsersExportQuery,
} from '@roomlog/contracts';
import { IconDownload } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useExport, type Format } from './use-export.js';

interface Queries {
  '/exports/bookings': BookingsExportQuery;
  '/exports/rooms': RoomsExportQuery;
  '/exports/free-rooms': FreeRoomsExportQuery;
  '/exports/users': UsersExportQuery;
  '/exports/analytics': AnalyticsExportQuery;
  '/audit/export': AuditExportQuery;
}

const MORE_FORMATS: Partial<Record<keyof Queries, Format[]>> = {
  '/exports/bookings': ['ics'],
  '/audit/export': ['jsonl'],
};

interface Props<Path extends keyof Queries> {
  path: Path;
  query?: Partial<Queries[Path]>;
  /** What the file will hold. */
  about: string;
}

export function ExportMenu<Path extends keyof Queries>({ path, query, about }: Props<Path>): ReactNode {
  const { mutate, isPending } = useExport();
  const formats: Format[] = ['xlsx', 'csv', ...(MORE_FORMATS[path] ?? [])];
  const names = {
    xlsx: t('Excel (.xlsx)'),
    csv: t('CSV (.csv)'),
    ics: t('Calendar (.ics)'),
    jsonl: t('JSON Lines (.jsonl)'),
  };
  return (
    <Menu position="bottom-end" width={220} shadow="md" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        {/* It is not disabled while it waits, or it would lose the focus. */}
        <Button variant="default" px={{ base: 9, sm: 'sm' }} flex="none" aria-label={t('Export')} aria-busy={isPending}>
          {isPending ? <Loader size={16} /> : <IconDownload size={16} />}
          <Box component="span" ms={8} visibleFrom="sm">
            {t('Export')}
          </Box>
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{about}</Menu.Label>
        {formats.map((format) => (
          <Menu.Item key={format} disabled={isPending} onClick={() => mutate({ path, query, format })}>
            {names[format]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
