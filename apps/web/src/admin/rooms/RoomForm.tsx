import { Group, NumberInput, Select, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { RoomType, RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { changedFields } from '../../api/changes.js';
import { api } from '../../api/client.js';
import { checkName, EntryForm, type Ending } from '../register/EntryForm.js';
import { checkId, IdField } from '../register/IdField.js';
import { createWithId, proposeId } from '../register/ids.js';
import { AmenitiesField } from './AmenitiesField.js';

interface Props extends Ending<RoomView> {
  room?: RoomView;
  hotelId: string;
  types: RoomType[];
}

export function RoomForm({ room, hotelId, types, ...ending }: Props): ReactNode {
  const form = useForm({
    initialValues: {
      id: '',
      name: room?.name ?? '',
      typeId: room?.typeId ?? (types.length === 1 ? types[0]?.id : undefined) ?? '',
      capacity: room?.capacity ?? '',
      amenities: room?.amenities ?? [],
    },
    validate: {
      name: checkName,
      id: checkId,
      typeId: (typeId) => (typeId ? null : t('Choose a type.')),
      capacity: (seats) => (Number(seats) >= 1 ? null : t('Enter the number of seats.')),
    },
  });
  const [opened] = useState(room);
  function save({ id: typed, ...values }: typeof form.values): Promise<RoomView> {
    const fields = { ...values, capacity: Number(values.capacity) };
    if (room) return api('PATCH /rooms/{id}', { id: room.id, body: changedFields(fields, opened ?? {}) });
    return createWithId(typed, proposeId(fields.name, hotelId), (id) =>
      api('POST /rooms', { body: { id, hotelId, ...fields } }),
    );
  }
  const { name, amenities } = form.values;
  return (
    <EntryForm form={form} save={save} {...ending}>
      <TextInput
        label={t('Room name')}
        maxLength={200}
        data-autofocus
        autoFocus={!ending.onCancel}
        {...form.getInputProps('name')}
      />
      <Group grow align="flex-start">
        <Select
          label={t('Room type')}
          data={types.map((type) => ({ value: type.id, label: type.name }))}
          allowDeselect={false}
          {...form.getInputProps('typeId')}
        />
        <NumberInput
          label={t('Seats')}
          max={100_000}
          allowDecimal={false}
          allowNegative={false}
          hideControls
          {...form.getInputProps('capacity')}
        />
      </Group>
      <AmenitiesField
        value={amenities}
        onChange={(chosen) => form.setFieldValue('amenities', chosen)}
        error={form.errors.amenities}
      />
      <IdField settled={room?.id} placeholder={name && proposeId(name, hotelId)} {...form.getInputProps('id')} />
    </EntryForm>
  );
}
