import { Checkbox, Group, NativeSelect, NumberInput, Text, Textarea } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { LAYOUTS, type RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { layoutLabel } from '../rooms/layouts.js';
import { ImportanceField } from '../rules/ImportanceField.js';
import { ColleagueField } from './ColleagueField.js';
import { DecisionFields } from './DecisionFields.js';
import type { Details, Extra } from './details.js';
import { EquipmentField } from './EquipmentField.js';
import { describeBuffers, layoutsOf } from './seating.js';

interface Props {
  form: UseFormReturnType<Details>;
  room: RoomView | undefined;
}

interface FieldsProps extends Props {
  hotelId: string;
  bookingId: string | undefined;
  shown: Extra[];
}

export function ExtraFields({ form, room, hotelId, bookingId, shown }: FieldsProps): ReactNode {
  return (
    <>
      {shown.includes('seating') && <Seating form={form} room={room} />}
      {shown.includes('equipment') && (
        <EquipmentField
          hotelId={hotelId}
          period={form.values}
          bookingId={bookingId}
          value={form.values.equipment}
          onChange={(equipment) => form.setValues({ equipment })}
        />
      )}
      {shown.includes('hold') && <Hold form={form} />}
      {shown.includes('colleague') && (
        <ColleagueField
          hotelId={hotelId}
          value={form.values.bookedFor}
          onChange={(bookedFor) => form.setValues({ bookedFor })}
        />
      )}
      {shown.includes('note') && (
        <Textarea label={t('Note')} rows={3} maxLength={4000} {...form.getInputProps('note')} />
      )}
      {shown.includes('catering') && (
        <Textarea label={t('Catering')} rows={2} maxLength={4000} {...form.getInputProps('catering')} />
      )}
      {shown.includes('paid') && <Hint>{t('A paid function is never released as a no-show.')}</Hint>}
      {shown.includes('importance') && <Importance form={form} />}
    </>
  );
}

function Hint({ children }: { children: string }): ReactNode {
  return (
    <Text size="xs" c="dimmed" mt={4}>
      {children}
    </Text>
  );
}

function Seating({ form, room }: Props): ReactNode {
  const { layout } = form.values;
  const layouts = room ? layoutsOf(room) : LAYOUTS.map((value) => ({ value, label: layoutLabel(value) }));
  // A booking keeps a layout that its room has since dropped.
  if (layout && room && !room.layouts?.[layout]) layouts.push({ value: layout, label: layoutLabel(layout) });
  return (
    <div>
      <Group gap="xs" align="flex-start" wrap="nowrap">
        {layouts.length > 0 && (
          <NativeSelect
            label={t('Layout')}
            flex={2}
            data={[{ value: '', label: t('As the room stands') }, ...layouts]}
            {...form.getInputProps('layout')}
          />
        )}
        <NumberInput
          label={t('People')}
          flex={1}
          min={1}
          max={100_000}
          allowDecimal={false}
          allowNegative={false}
          hideControls
          {...form.getInputProps('attendees')}
        />
      </Group>
      {room && <Hint>{describeBuffers(room, layout || undefined)}</Hint>}
    </div>
  );
}

function Importance({ form }: Pick<Props, 'form'>): ReactNode {
  return (
    <>
      <ImportanceField
        value={form.values.importance}
        description={t('A manager may move it to a comparable room, for a meeting that is more important.')}
        onChange={(importance) => form.setValues({ importance })}
      />
      <Checkbox
        label={t('Do not move: it must have this very room')}
        {...form.getInputProps('doNotMove', { type: 'checkbox' })}
      />
    </>
  );
}

function Hold({ form }: Pick<Props, 'form'>): ReactNode {
  return (
    <div>
      <DecisionFields form={form} />
      <Hint>{t('Unless it is confirmed by then, the room is released.')}</Hint>
    </div>
  );
}
