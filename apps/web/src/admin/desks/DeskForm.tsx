import { Group, NumberInput, Select, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Person, RoomChanges, RoomType, RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useRef, useState, type ReactNode } from 'react';
import { changedFields } from '../../api/changes.js';
import { api } from '../../api/client.js';
import { ColleagueField } from '../../booking/ColleagueField.js';
import { checkName, EntryForm, type Ending } from '../register/EntryForm.js';
import { createWithId, proposeId } from '../register/ids.js';
import { AmenitiesField } from '../rooms/AmenitiesField.js';
import { WHOLE_NUMBER } from '../rooms/BufferFields.js';

interface Props extends Ending<RoomView> {
  desk: RoomView | undefined;
  owner: Person | null;
  hotelId: string;
  types: RoomType[];
  usualType: string | undefined;
}

export function DeskForm({ desk, owner, hotelId, types, usualType, ...ending }: Props): ReactNode {
  const [opened] = useState({
    name: desk?.name ?? '',
    typeId: desk?.typeId ?? usualType ?? '',
    amenities: desk?.amenities ?? [],
    owner,
    count: 1 as number | string,
  });
  const form = useForm({
    initialValues: opened,
    validate: { name: checkName, typeId: (id) => (id ? null : t('Choose a type.')) },
  });
  const fieldsOf = ({ name, typeId, amenities, owner: person }: typeof opened): RoomChanges => ({
    name,
    typeId,
    amenities,
    assignedTo: person?.id ?? null,
  });
  const changesIn = (values: typeof opened): RoomChanges => changedFields(fieldsOf(values), fieldsOf(opened));
  const count = Number(form.values.count) || 1;
  // After a failure half way, saving again adds only the rest.
  const added = useRef(new Map<string, RoomView>());

  async function add(name: string, { typeId, amenities, owner: person }: typeof opened): Promise<RoomView> {
    const fields = {
      hotelId,
      name,
      typeId,
      amenities,
      capacity: 1,
      desk: true,
      assignedTo: count > 1 ? undefined : person?.id,
    } as const;
    const made =
      added.current.get(name) ??
      (await createWithId('', proposeId(name, hotelId), (id) => api('POST /rooms', { body: { id, ...fields } })));
    added.current.set(name, made);
    return made;
  }

  async function save(values: typeof opened): Promise<RoomView> {
    if (desk) return api('PATCH /rooms/{id}', { id: desk.id, body: changesIn(values) });
    const name = values.name.trim();
    for (let number = 1; number < count; number++) await add(`${name} ${number}`, values);
    return { ...(await add(count > 1 ? `${name} ${count}` : name, values)), name };
  }

  return (
    <EntryForm<typeof opened, RoomView>
      form={form}
      save={save}
      preview={desk && ((values) => api('POST /rooms/{id}/preview', { id: desk.id, body: changesIn(values) }))}
      {...ending}
    >
      <TextInput
        label={t('Name')}
        description={count > 1 && t('Each gets its number after this.')}
        maxLength={190}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <Group grow align="flex-start">
        <Select
          label={t('Room type')}
          data={types.map(({ id, name }) => ({ value: id, label: name }))}
          allowDeselect={false}
          {...form.getInputProps('typeId')}
        />
        {!desk && <NumberInput label={t('How many')} max={200} {...WHOLE_NUMBER} {...form.getInputProps('count')} />}
      </Group>
      <AmenitiesField
        value={form.values.amenities}
        onChange={(amenities) => form.setValues({ amenities })}
        error={form.errors.amenities}
      />
      {count === 1 && (
        <ColleagueField
          hotelId={hotelId}
          label={t('Assigned to')}
          description={t('Leave it empty for a hot desk.')}
          value={form.values.owner}
          onChange={(person) => form.setValues({ owner: person })}
        />
      )}
    </EntryForm>
  );
}
