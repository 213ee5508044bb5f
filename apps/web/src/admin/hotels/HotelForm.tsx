import { Select, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { DEFAULT_REMINDER_MINUTES, type Hotel } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { changedFields } from '../../api/changes.js';
import { api } from '../../api/client.js';
import { PublicPageField } from '../../guests/PublicPageField.js';
import { formatClock, nowAt } from '../../time/wall-clock.js';
import { checkName, EntryForm, type Ending } from '../register/EntryForm.js';
import { checkId, IdField } from '../register/IdField.js';
import { createWithId, proposeId } from '../register/ids.js';
import { ReminderField } from './ReminderField.js';
import { checkRetention, RetentionField } from './RetentionField.js';

/** Some browsers list these only under their cities' former names, or not at all. */
const UNLISTED = ['UTC', 'Asia/Ho_Chi_Minh', 'Asia/Kathmandu', 'Asia/Kolkata', 'Asia/Yangon', 'Europe/Kyiv'];

export const zoneLabel = (zone: string): string => zone.replaceAll('_', ' ');

export function HotelForm({ hotel, ...ending }: { hotel?: Hotel } & Ending<Hotel>): ReactNode {
  const initialZone = hotel?.timeZone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const [zones] = useState(() =>
    [...new Set([initialZone, ...UNLISTED, ...Intl.supportedValuesOf('timeZone')])]
      .toSorted()
      .map((value) => ({ value, label: zoneLabel(value) })),
  );
  const form = useForm({
    initialValues: {
      id: '',
      name: hotel?.name ?? '',
      timeZone: initialZone,
      reminderMinutes: hotel?.reminderMinutes ?? DEFAULT_REMINDER_MINUTES,
      retentionDays: hotel?.retentionDays ?? 0,
      guestBooking: hotel?.guestBooking ?? false,
    },
    validate: { name: checkName, id: checkId, retentionDays: checkRetention },
  });
  const [opened] = useState(form.values);
  const save = ({ id: typed, ...fields }: typeof form.values): Promise<Hotel> =>
    hotel
      ? api('PATCH /hotels/{id}', { id: hotel.id, body: changedFields(fields, opened) })
      : createWithId(typed, proposeId(fields.name), (id) => api('POST /hotels', { body: { id, ...fields } }));
  const { name, timeZone, reminderMinutes } = form.values;
  return (
    <EntryForm form={form} save={save} {...ending}>
      <TextInput
        label={t('Hotel name')}
        maxLength={200}
        data-autofocus
        autoFocus={!ending.onCancel}
        {...form.getInputProps('name')}
      />
      <Select
        label={t('Time zone')}
        description={
          hotel && timeZone !== hotel.timeZone
            ? t('Bookings keep their moment, so their clock times will shift.')
            : t('Type the nearest large city. It is {{time}} there now.', { time: formatClock(nowAt(timeZone)) })
        }
        data={zones}
        searchable
        allowDeselect={false}
        nothingFoundMessage={t('No such zone. Try the capital.')}
        {...form.getInputProps('timeZone')}
        onFocus={(event) => event.target.select()}
      />
      {ending.onCancel && (
        <ReminderField
          saved={opened.reminderMinutes}
          value={reminderMinutes}
          onChange={(minutes) => form.setFieldValue('reminderMinutes', minutes)}
        />
      )}
      {hotel && (
        <RetentionField saved={opened.retentionDays} timeZone={timeZone} {...form.getInputProps('retentionDays')} />
      )}
      {hotel && (
        <PublicPageField
          hotelId={hotel.id}
          saved={opened.guestBooking}
          {...form.getInputProps('guestBooking', { type: 'checkbox' })}
        />
      )}
      <IdField settled={hotel?.id} placeholder={name && proposeId(name)} {...form.getInputProps('id')} />
    </EntryForm>
  );
}
