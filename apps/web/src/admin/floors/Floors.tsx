import { NumberInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { FloorView, Hotel } from '@roomlog/contracts';
import { IconMap2, IconPolygon } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../../api/client.js';
import { read } from '../../api/queries.js';
import { Managed } from '../../hotels/Managed.js';
import { formatNumber } from '../../language.js';
import { checkName, EntryForm, type Ending } from '../register/EntryForm.js';
import { Named, RowAction } from '../register/EntryTable.js';
import { Register } from '../register/Register.js';
import { PlanEditor } from './PlanEditor.js';

export function Floors(): ReactNode {
  return <Managed>{(hotel) => <FloorsOf hotel={hotel} />}</Managed>;
}

function FloorsOf({ hotel }: { hotel: Hotel }): ReactNode {
  const query = useQuery({ ...read('GET /floors', { query: { hotelId: hotel.id } }), select: ({ items }) => items });
  const [drawing, setDrawing] = useState<FloorView>();
  if (drawing) return <PlanEditor floor={drawing} onDone={() => setDrawing(undefined)} />;
  const nextLevel = (query.data?.at(-1)?.level ?? -1) + 1;
  return (
    <Register<FloorView>
      query={query}
      icon={IconMap2}
      words={{
        about: t('Upload a plan for each floor of {{name}}, and draw its rooms and desks on it.', { name: hotel.name }),
        search: t('Search floors'),
        add: t('Add a floor'),
        none: t('No floors yet'),
      }}
      columns={[
        {
          heading: t('Floor'),
          cell: ({ name, plan }) => <Named name={name} note={plan ? undefined : t('No plan yet')} />,
        },
        { heading: t('Outlines'), cell: ({ shapes }) => formatNumber(shapes.length), from: 'sm' },
      ]}
      mayAdd
      form={(floor, ending) => (
        <FloorForm
          floor={floor}
          hotelId={hotel.id}
          nextLevel={nextLevel}
          {...ending}
          onDone={(saved) => {
            ending.onDone?.(saved);
            if (!floor) setDrawing(saved);
          }}
        />
      )}
      actions={(floor) => (
        <RowAction
          icon={IconPolygon}
          label={t('Draw {{name}}', { name: floor.name })}
          onClick={() => setDrawing(floor)}
        />
      )}
      retirement={{
        allowed: () => true,
        consequence: t('Its plan and its outlines go. Its rooms and desks stay.'),
        retire: ({ id }) => api('DELETE /floors/{id}', { id }),
        words: (name) => ({
          verb: t('Remove'),
          action: t('Remove {{name}}', { name }),
          question: t('Remove {{name}}?', { name }),
          done: t('{{name}} is removed.', { name }),
        }),
      }}
    />
  );
}

interface FormProps extends Ending<FloorView> {
  floor: FloorView | undefined;
  hotelId: string;
  nextLevel: number;
}

function FloorForm({ floor, hotelId, nextLevel, ...ending }: FormProps): ReactNode {
  const form = useForm<{ name: string; level: number | string }>({
    initialValues: { name: floor?.name ?? '', level: floor?.level ?? nextLevel },
    validate: { name: checkName },
  });
  function save({ name, level }: typeof form.values): Promise<FloorView> {
    const body = { name, level: Number(level) };
    return floor
      ? api('PATCH /floors/{id}', { id: floor.id, body })
      : api('POST /floors', { body: { hotelId, ...body } });
  }
  return (
    <EntryForm form={form} save={save} {...ending}>
      <TextInput label={t('Name')} maxLength={200} data-autofocus {...form.getInputProps('name')} />
      <NumberInput
        label={t('Level')}
        description={t('Floors are listed from the lowest.')}
        min={-99}
        max={999}
        allowDecimal={false}
        {...form.getInputProps('level')}
      />
    </EntryForm>
  );
}
