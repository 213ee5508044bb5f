import { MultiSelect, Select, type ComboboxItem, type SelectProps } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { MAX_FILTER_VALUES } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { readAll } from '../../api/queries.js';
import { useHotels } from '../../hotels/hotels.js';
import { useUser } from '../../session/session.js';
import { useColleagues } from '../names.js';

export interface PickerProps extends Pick<SelectProps, 'label' | 'aria-label' | 'error' | 'placeholder' | 'clearable'> {
  values: string[];
  several?: boolean;
  onChange: (values: string[]) => void;
}

const optionOf = ({ id, name }: { id: string; name: string }): ComboboxItem => ({ value: id, label: name });

/** A value that is not among the options, such as a retired room, stays and goes by its id. */
export function Picker(
  props: PickerProps & Pick<SelectProps, 'onSearchChange'> & { options: ComboboxItem[] },
): ReactNode {
  const { options, values, several, onChange, ...rest } = props;
  const strangers = values.filter((id) => !options.some(({ value }) => value === id));
  const shared = {
    placeholder: values.length > 0 ? undefined : t('Choose'),
    data: [...options, ...strangers.map((id) => optionOf({ id, name: id }))],
    searchable: options.length > 12 || rest.onSearchChange !== undefined,
    nothingFoundMessage: t('Nothing of that name'),
    maxLength: 200,
    limit: 100,
    comboboxProps: { keepMounted: false },
    ...rest,
  };
  return several ? (
    <MultiSelect {...shared} maxValues={MAX_FILTER_VALUES} value={values} onChange={onChange} />
  ) : (
    <Select {...shared} allowDeselect={false} value={values[0] ?? null} onChange={(id) => onChange(id ? [id] : [])} />
  );
}

export function HotelsPicker(props: PickerProps): ReactNode {
  return <Picker {...props} options={useHotels().hotels.map(optionOf)} />;
}

export function RoomsPicker(props: PickerProps): ReactNode {
  const { hotels, hotel: here } = useHotels();
  const { data: rooms = [] } = useQuery(readAll('GET /rooms', { query: {} }));
  const hereFirst = hotels.toSorted((one, other) => Number(other === here) - Number(one === here));
  const options = hereFirst.flatMap((hotel) =>
    rooms
      .filter(({ hotelId }) => hotelId === hotel.id)
      .map(({ id, name }) => optionOf({ id, name: hotels.length > 1 ? `${name} · ${hotel.name}` : name })),
  );
  return <Picker {...props} options={options} />;
}

export function TypesPicker(props: PickerProps): ReactNode {
  const { data: types = [] } = useQuery(readAll('GET /room-types', { query: {} }));
  return <Picker {...props} options={types.map(optionOf)} />;
}

/** Only staff may look colleagues up, so others find just themselves. */
export function ColleaguesPicker(props: PickerProps): ReactNode {
  const user = useUser();
  const [typed, setTyped] = useState('');
  const [q] = useDebouncedValue(typed.trim(), 150);
  const chosen = useColleagues(props.values.length > 0 ? { ids: props.values.join() } : undefined);
  const found = useColleagues({ q: chosen.some(({ name }) => name === q) ? '' : q });
  const people = new Map([user, ...chosen, ...found].map((each) => [each.id, each]));
  return <Picker {...props} options={[...people.values()].map(optionOf)} onSearchChange={setTyped} />;
}
