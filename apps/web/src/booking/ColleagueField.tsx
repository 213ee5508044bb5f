import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import type { Person } from '@roomlog/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { read } from '../api/queries.js';
import { nameOf } from '../session/people.js';

interface Props {
  hotelId: string;
  label?: string;
  description?: string | null;
  value: Person | null;
  onChange: (colleague: Person | null) => void;
}

export function ColleagueField({ hotelId, value, onChange, ...words }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const [q] = useDebouncedValue(value && typed === nameOf(value) ? '' : typed.trim(), 150);
  const { data } = useQuery({
    ...read('GET /colleagues', { query: { hotelId, q } }),
    placeholderData: keepPreviousData,
  });
  const found = data?.items ?? [];
  // The field can show only a choice that is among its options.
  const people = value && !found.some(({ id }) => id === value.id) ? [...found, value] : found;
  return (
    <Select
      label={t('On behalf of')}
      description={t('They can see and change it as their own.')}
      {...words}
      placeholder={t("A colleague's name")}
      searchable
      clearable
      clearButtonProps={{ 'aria-label': t('Clear') }}
      maxLength={200}
      filter={({ options }) => options}
      nothingFoundMessage={t('Nobody of that name')}
      data={people.map((person) => ({ value: person.id, label: nameOf(person) }))}
      value={value?.id ?? null}
      onSearchChange={setTyped}
      onChange={(chosen) => onChange(people.find(({ id }) => id === chosen) ?? null)}
    />
  );
}
