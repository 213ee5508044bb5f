import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { RoomType } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../../api/client.js';
import { checkName, EntryForm, type Ending } from '../register/EntryForm.js';
import { checkId, IdField } from '../register/IdField.js';
import { createWithId, proposeId } from '../register/ids.js';

export function RoomTypeForm({ type, ...ending }: { type?: RoomType } & Ending<RoomType>): ReactNode {
  const form = useForm({
    initialValues: { id: '', name: type?.name ?? '' },
    validate: { name: checkName, id: checkId },
  });
  const save = ({ id: typed, name }: typeof form.values): Promise<RoomType> =>
    type
      ? api('PATCH /room-types/{id}', { id: type.id, body: { name } })
      : createWithId(typed, proposeId(name), (id) => api('POST /room-types', { body: { id, name } }));
  const { name } = form.values;
  return (
    <EntryForm form={form} save={save} {...ending}>
      <TextInput
        label={t('Type name')}
        description={t('Such as Boardroom, Seminar room or Ballroom.')}
        maxLength={200}
        data-autofocus
        autoFocus={!ending.onCancel}
        {...form.getInputProps('name')}
      />
      <IdField settled={type?.id} placeholder={name && proposeId(name)} {...form.getInputProps('id')} />
    </EntryForm>
  );
}
