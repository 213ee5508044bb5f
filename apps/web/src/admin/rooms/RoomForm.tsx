import { Group, Input, NumberInput, Select, SimpleGrid, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { LAYOUTS, type RoomChanges, type RoomType, type RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { changedFields } from '../../api/changes.js';
import { api } from '../../api/client.js';
import { checkName, EntryForm, type Ending } from '../register/EntryForm.js';
import { checkId, IdField } from '../register/IdField.js';
import { createWithId, proposeId } from '../register/ids.js';
import { AmenitiesField } from './AmenitiesField.js';
import { BufferFields, WHOLE_NUMBER } from './BufferFields.js';
import { LayoutsField } from './LayoutsField.js';
import { fieldsOf, valuesOf, type RoomValues } from './room-values.js';
import { SectionsField, SettledSections } from './SectionsField.js';

interface Props extends Ending<RoomView> {
  room?: RoomView;
  hotelId: string;
  types: RoomType[];
}

function faultsIn({ id, name, typeId, capacity, layouts }: RoomValues): Record<string, string | null> {
  const checkSeats = (seats: number | string): string | null =>
    Number(seats) >= 1 ? null : t('Enter the number of seats.');
  const offered = LAYOUTS.filter((layout) => layouts[layout].offered);
  return {
    name: checkName(name),
    id: checkId(id),
    typeId: typeId ? null : t('Choose a type.'),
    capacity: checkSeats(capacity),
    ...Object.fromEntries(offered.map((each) => [`layouts.${each}.capacity`, checkSeats(layouts[each].capacity)])),
  };
}

export function RoomForm({ room, hotelId, types, ...ending }: Props): ReactNode {
  const [opened] = useState(() => valuesOf(room ?? { typeId: types.length === 1 ? types[0]?.id : undefined }));
  const form = useForm<RoomValues>({ initialValues: opened, validate: faultsIn });
  const changesIn = (values: RoomValues): RoomChanges => changedFields(fieldsOf(values), fieldsOf(opened));
  function save(values: RoomValues): Promise<RoomView> {
    if (room) return api('PATCH /rooms/{id}', { id: room.id, body: changesIn(values) });
    return createWithId(values.id, proposeId(values.name, hotelId), (id) =>
      api('POST /rooms', { body: { id, hotelId, ...fieldsOf(values) } }),
    );
  }
  const { name, amenities } = form.values;
  const firstRun = !ending.onCancel;
  return (
    <EntryForm<RoomValues, RoomView>
      form={form}
      save={save}
      preview={room && ((values) => api('POST /rooms/{id}/preview', { id: room.id, body: changesIn(values) }))}
      {...ending}
    >
      <TextInput
        label={t('Room name')}
        maxLength={200}
        data-autofocus
        autoFocus={firstRun}
        {...form.getInputProps('name')}
      />
      <Group grow align="flex-start">
        <Select
          label={t('Room type')}
          data={types.map((type) => ({ value: type.id, label: type.name }))}
          allowDeselect={false}
          {...form.getInputProps('typeId')}
        />
        <NumberInput label={t('Seats')} max={100_000} {...WHOLE_NUMBER} {...form.getInputProps('capacity')} />
      </Group>
      <AmenitiesField
        value={amenities}
        onChange={(chosen) => form.setFieldValue('amenities', chosen)}
        error={form.errors.amenities}
      />
      {!firstRun && (
        <>
          <div>
            <SimpleGrid cols={2}>
              <BufferFields inputFor={form.getInputProps} />
            </SimpleGrid>
            <Input.Description mt={6}>{t('Kept free for staff, before and after each meeting.')}</Input.Description>
          </div>
          <LayoutsField room={form.values} inputFor={form.getInputProps} />
          {!room && <SectionsField hotelId={hotelId} {...form.getInputProps('sections')} />}
          {room?.sections && <SettledSections hotelId={hotelId} sections={room.sections} />}
        </>
      )}
      <IdField settled={room?.id} placeholder={name && proposeId(name, hotelId)} {...form.getInputProps('id')} />
    </EntryForm>
  );
}
