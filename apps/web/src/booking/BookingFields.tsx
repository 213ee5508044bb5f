import { Checkbox, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { BookingView, Hotel, Preview, RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { PeriodFields } from '../time/PeriodFields.js';
import { CustomerFields } from './CustomerFields.js';
import type { Details } from './details.js';
import { DraftNote } from './DraftNote.js';
import { Extras } from './Extras.js';
import { RoomField } from './RoomField.js';
import { NewSeries, SeriesChange } from './SeriesFields.js';

interface Props {
  form: UseFormReturnType<Details>;
  booking: BookingView | undefined;
  /** There is none while any room will do. */
  room: RoomView | undefined;
  hotel: Hotel | undefined;
  preview: Preview | undefined;
  ruleNeeded: boolean;
  /** How long a draft keeps the slot. */
  keptUntil: string | undefined;
}

export function BookingFields({ form, booking, room, hotel, preview, ruleNeeded, keptUntil }: Props): ReactNode {
  const { roomId, start, end, extras } = form.values;
  return (
    <>
      {booking && <RoomField room={room} value={roomId} onChange={(chosen) => form.setValues({ roomId: chosen })} />}
      <PeriodFields
        value={{ start, end }}
        onChange={(period) => form.setValues(period)}
        note={keptUntil && hotel && <DraftNote keptUntil={keptUntil} timeZone={hotel.timeZone} />}
      />
      {(booking?.seriesId || booking?.series) && (
        <SeriesChange form={form} preview={preview} booking={booking} ruleNeeded={ruleNeeded} />
      )}
      <CustomerFields form={form} />
      <TextInput
        label={t('Title')}
        placeholder={t('Meeting')}
        maxLength={500}
        autoComplete="off"
        {...form.getInputProps('title')}
      />
      <Checkbox
        label={t('Private: only front-desk staff see more than the time')}
        {...form.getInputProps('private', { type: 'checkbox' })}
      />
      {hotel && <Extras form={form} room={room} hotel={hotel} booking={booking} />}
      {!booking && extras.includes('repeat') && <NewSeries form={form} preview={preview} />}
    </>
  );
}
