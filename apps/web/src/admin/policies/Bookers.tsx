import { MultiSelect, Select, Switch } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import type { Person, Standing } from '@roomlog/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { read } from '../../api/queries.js';
import { Rule, Section, type Control, type Editing } from './Rule.js';

export function Bookers({ editing, hotelId }: { editing: Editing; hotelId: string }): ReactNode {
  const standings: Record<Standing, string> = {
    member: t('Everyone'),
    desk: t('Front desk and managers'),
    manager: t('Managers only'),
  };
  const inheritedPeople = usePeople(hotelId, editing.inherited.namedBookers);
  return (
    <Section title={t('Who books')}>
      <Rule
        editing={editing}
        field="bookableBy"
        label={t('Who may book')}
        about={t('By their role at this hotel.')}
        describe={(standing) => standings[standing]}
      >
        {({ value, onChange }) => (
          <Select
            aria-label={t('Who may book')}
            w={250}
            data={Object.entries(standings).map(([standing, label]) => ({ value: standing as Standing, label }))}
            allowDeselect={false}
            value={value}
            onChange={(standing) => standing && onChange(standing)}
          />
        )}
      </Rule>
      <Rule
        editing={editing}
        field="namedBookers"
        label={t('Named bookers')}
        about={t('They may book even where their role is not enough.')}
        describe={() => inheritedPeople.map(({ name }) => name).join(', ') || t('Nobody')}
      >
        {(control) => <PeopleField {...control} hotelId={hotelId} />}
      </Rule>
      <Rule
        editing={editing}
        field="approval"
        label={t('Approval')}
        about={t('What anyone but a manager books is a request, and leaves the room free until it is approved.')}
        describe={(needed) => (needed ? t('Needed') : t('Not needed'))}
      >
        {({ value, onChange }) => (
          <Switch label={t('A manager must approve')} checked={value} onChange={() => onChange(!value)} />
        )}
      </Rule>
    </Section>
  );
}

/** Someone who has left the hotel stays in the list, so that they can be taken off it. */
function usePeople(hotelId: string, ids: string[], known: Person[] = []): Person[] {
  const { data, isFetching } = useQuery({
    ...read('GET /colleagues', { query: { hotelId, ids: ids.join() } }),
    enabled: ids.length > 0,
    placeholderData: keepPreviousData,
  });
  const people = [...(data?.items ?? []), ...known];
  const unknown = isFetching ? '…' : t('A former colleague');
  return ids.map((id) => people.find((person) => person.id === id) ?? { id, name: unknown });
}

function PeopleField({ value, onChange, invalid, hotelId }: Control<string[]> & { hotelId: string }): ReactNode {
  const [search, setSearch] = useState('');
  const [q] = useDebouncedValue(search, 200);
  const { data } = useQuery({
    ...read('GET /colleagues', { query: { hotelId, q } }),
    placeholderData: keepPreviousData,
  });
  const found = data?.items ?? [];
  const people = [...usePeople(hotelId, value, found), ...found.filter(({ id }) => !value.includes(id))];
  return (
    <MultiSelect
      aria-label={t('Named bookers')}
      placeholder={t('Type a name')}
      w="100%"
      maw={420}
      data={people.map(({ id, name }) => ({ value: id, label: name }))}
      searchable
      // The site has searched, and its search forgives accents.
      filter={({ options }) => options}
      hidePickedOptions
      nothingFoundMessage={t('Nobody else by that name')}
      searchValue={search}
      onSearchChange={setSearch}
      error={invalid}
      value={value}
      onChange={onChange}
    />
  );
}
