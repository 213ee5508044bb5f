import { ActionIcon, Divider, Group, Table, Text, VisuallyHidden } from '@mantine/core';
import { IconChevronLeft, IconChevronRight, type Icon } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { formatNumber } from '../../language.js';

export interface Entry {
  readonly id: string;
  readonly name: string;
}

export interface Column<Item> {
  readonly heading: string;
  readonly cell: (item: Item) => ReactNode;
  /** Narrower screens leave it out. */
  readonly from?: 'sm' | 'md';
}

interface Props<Item> {
  items: Item[];
  columns: Column<Item>[];
  actions: (item: Item) => ReactNode;
}

const PAGE = 25;

export function EntryTable<Item extends Entry>({ items, columns, actions }: Props<Item>): ReactNode {
  const [wanted, setPage] = useState(0);
  const last = Math.ceil(items.length / PAGE) - 1;
  const page = Math.min(wanted, last);
  const shown = items.slice(page * PAGE, (page + 1) * PAGE);
  return (
    <>
      <Table verticalSpacing="sm" horizontalSpacing="md">
        <Table.Thead>
          <Table.Tr c="dimmed" fz="xs">
            {columns.map(({ heading, from }) => (
              <Table.Th key={heading} visibleFrom={from} fw={600}>
                {heading}
              </Table.Th>
            ))}
            <Table.Th w={0}>
              <VisuallyHidden>{t('Actions')}</VisuallyHidden>
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map((item) => (
            <Table.Tr key={item.id}>
              {columns.map(({ heading, cell, from }) => (
                <Table.Td key={heading} visibleFrom={from}>
                  {cell(item)}
                </Table.Td>
              ))}
              <Table.Td ps={0} pe="xs">
                <Group gap={0} wrap="nowrap" justify="flex-end">
                  {actions(item)}
                </Group>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {last > 0 && (
        <>
          <Divider />
          <Group justify="flex-end" gap={0} p="xs">
            <Text size="sm" c="dimmed" me="xs" role="status">
              {t('{{first}}–{{last}} of {{total}}', {
                first: formatNumber(page * PAGE + 1),
                last: formatNumber(page * PAGE + shown.length),
                total: formatNumber(items.length),
              })}
            </Text>
            <RowAction
              icon={IconChevronLeft}
              label={t('Previous page')}
              disabled={page === 0}
              onClick={() => setPage(page - 1)}
            />
            <RowAction
              icon={IconChevronRight}
              label={t('Next page')}
              disabled={page === last}
              onClick={() => setPage(page + 1)}
            />
          </Group>
        </>
      )}
    </>
  );
}

export function RowAction({
  icon: Picture,
  label,
  ...button
}: {
  icon: Icon;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}): ReactNode {
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      c={button.disabled ? undefined : 'dimmed'}
      size="lg"
      aria-label={label}
      title={label}
      {...button}
    >
      <Picture size={18} stroke={1.7} />
    </ActionIcon>
  );
}

/** The first cell of a row. */
export function Named({ name, note, children }: { name: string; note?: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <Group gap="sm" wrap="nowrap">
      {children}
      <div style={{ overflowWrap: 'anywhere' }}>
        <Text size="sm" fw={600}>
          {name}
        </Text>
        {note && (
          <Text size="xs" c="dimmed">
            {note}
          </Text>
        )}
      </div>
    </Group>
  );
}
