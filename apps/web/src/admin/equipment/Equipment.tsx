import { Button, Group, Paper, Stack, Table, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { Hotel } from '@roomlog/contracts';
import { IconDeviceProjector, IconPencil } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Managed } from '../../hotels/Managed.js';
import { formatNumber } from '../../language.js';
import { Dialog } from '../../shell/Dialog.js';
import { Empty } from '../../shell/states.js';
import { StockForm } from './StockForm.js';

export function Equipment(): ReactNode {
  return <Managed>{(hotel) => <EquipmentAt hotel={hotel} />}</Managed>;
}

function EquipmentAt({ hotel }: { hotel: Hotel }): ReactNode {
  const [editing, { open, close }] = useDisclosure();
  const { name, equipment = [] } = hotel;
  return (
    <Stack>
      <Group justify="space-between">
        <Text c="dimmed" size="sm" flex="1 1 280px">
          {t('What {{name}} has in limited numbers. It is booked together with a room.', { name })}
        </Text>
        <Button leftSection={<IconPencil size={16} />} onClick={open}>
          {equipment.length > 0 ? t('Change the stock') : t('Add equipment')}
        </Button>
      </Group>
      <Paper withBorder>
        {equipment.length === 0 ? (
          <Empty icon={IconDeviceProjector} title={t('No equipment yet')} />
        ) : (
          <Table horizontalSpacing="md" verticalSpacing="sm" style={{ overflowWrap: 'anywhere' }}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>{t('Item')}</Table.Th>
                <Table.Th ta="end">{t('In stock')}</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {equipment.map((item) => (
                <Table.Tr key={item.id}>
                  <Table.Td>{item.name}</Table.Td>
                  <Table.Td ta="end">{formatNumber(item.count)}</Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        )}
      </Paper>
      {editing && (
        <Dialog opened onClose={close} title={t('Equipment of {{name}}', { name })}>
          <StockForm hotel={hotel} onDone={close} onCancel={close} />
        </Dialog>
      )}
    </Stack>
  );
}
