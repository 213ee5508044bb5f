import { ActionIcon, Button, Group, Input, NumberInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { randomId } from '@mantine/hooks';
import type { Hotel, HotelChanges } from '@roomlog/contracts';
import { IconPlus, IconTrash } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../../api/client.js';
import { checkName, EntryForm, type Ending } from '../register/EntryForm.js';
import { WHOLE_NUMBER } from '../rooms/BufferFields.js';
import { stockOver, type Item } from './stock.js';

interface Values {
  equipment: Item[];
}

const newItem = (): Item => ({ key: randomId(), name: '', count: 1 });

export function StockForm({ hotel: { id, equipment = [] }, ...ending }: { hotel: Hotel } & Ending<Hotel>): ReactNode {
  const [opened] = useState(equipment);
  const form = useForm<Values>({
    initialValues: {
      equipment: equipment.length > 0 ? equipment.map((item) => ({ ...item, key: item.id })) : [newItem()],
    },
    validate: { equipment: { name: checkName, count: (count) => (count === '' ? t('Enter a number.') : null) } },
  });
  async function changesIn(values: Values): Promise<HotelChanges> {
    const { equipment: stored = [] } = await api('GET /hotels/{id}', { id });
    return { equipment: stockOver(stored, opened, values.equipment) };
  }
  return (
    <EntryForm<Values, Hotel>
      form={form}
      save={async (values) => api('PATCH /hotels/{id}', { id, body: await changesIn(values) })}
      preview={async (values) => api('POST /hotels/{id}/preview', { id, body: await changesIn(values) })}
      {...ending}
    >
      {form.values.equipment.map((item, index) => (
        <Group key={item.key} gap="xs" align="flex-start" wrap="nowrap">
          <TextInput
            label={t('Item')}
            placeholder={t('Projector')}
            flex={1}
            maxLength={60}
            autoFocus={!item.id}
            data-autofocus={!item.id || undefined}
            {...form.getInputProps(`equipment.${index}.name`)}
          />
          <NumberInput
            label={t('In stock')}
            w={96}
            max={100_000}
            {...WHOLE_NUMBER}
            {...form.getInputProps(`equipment.${index}.count`)}
          />
          <ActionIcon
            variant="default"
            size={36}
            mt={25}
            aria-label={t('Remove {{name}}', { name: item.name })}
            onClick={() => form.removeListItem('equipment', index)}
          >
            <IconTrash size={16} />
          </ActionIcon>
        </Group>
      ))}
      {form.errors.equipment && <Input.Error role="alert">{form.errors.equipment}</Input.Error>}
      <Button
        variant="default"
        mr="auto"
        leftSection={<IconPlus size={16} />}
        onClick={() => form.insertListItem('equipment', newItem())}
      >
        {t('Add an item')}
      </Button>
    </EntryForm>
  );
}
