import { NativeSelect, Select, TextInput } from '@mantine/core';
import { useDebouncedCallback, useDebouncedValue } from '@mantine/hooks';
import type { Hotel, RoomView } from '@roomlog/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { read } from '../api/queries.js';
import { DayField } from '../history/FilterFields.js';
import { useHotel } from '../hotels/hotels.js';
import { nameOf } from '../session/people.js';
import { useUser } from '../session/session.js';
import classes from './audit.module.css';
import type { Filters } from './routes.js';

const PAUSE = 300;

interface Props {
  filters: Filters;
  /** Those that the user audits. */
  hotels: readonly Hotel[];
  rooms: readonly RoomView[];
  onChange: (changes: Filters) => void;
}

export function AuditFields({ filters, hotels, rooms, onChange }: Props): ReactNode {
  const { only, kind, outcome, booking, room, user, site, from, until } = filters;
  const [hotel, { may }] = [useHotel(), useUser()];
  const ofChain = may('audit', undefined);
  const roomsAt = ({ id, name }: Hotel): { group: string; items: { value: string; label: string }[] } => ({
    group: name,
    items: rooms.filter(({ hotelId }) => hotelId === id).map((each) => ({ value: each.id, label: each.name })),
  });
  const chainKinds = [
    { value: 'subscriptions', label: t('Subscriptions') },
    { value: 'visits', label: t('Visitors') },
    { value: 'faults', label: t('Faults') },
    { value: 'erasures', label: t('Erasures') },
    { value: 'log', label: t('Set-up and restores') },
  ];

  return (
    <div role="search" className={classes.filters}>
      {hotels.length > 1 && may('audit', hotel.id) && (
        <NativeSelect
          label={t('Where')}
          data={[
            { value: '', label: ofChain ? t('Whole chain') : t('All my hotels') },
            { value: 'hotel', label: t('This hotel') },
          ]}
          value={only ?? ''}
          onChange={({ target }) => onChange({ only: target.value ? 'hotel' : undefined, room: undefined })}
        />
      )}
      <NativeSelect
        label={t('What')}
        data={[
          { value: '', label: t('Everything') },
          { value: 'bookings', label: t('Bookings') },
          { value: 'rooms', label: t('Rooms and policies') },
          { value: 'users', label: t('Users and roles') },
          ...(ofChain ? chainKinds : []),
          { value: 'all', label: t('With background work') },
        ]}
        value={kind ?? ''}
        onChange={({ target }) => onChange({ kind: (target.value || undefined) as Filters['kind'] })}
      />
      <NativeSelect
        label={t('Outcome')}
        data={[
          { value: '', label: t('Any outcome') },
          { value: 'accepted', label: t('Accepted') },
          { value: 'refused', label: t('Refused') },
        ]}
        value={outcome ?? ''}
        onChange={({ target }) => onChange({ outcome: (target.value || undefined) as Filters['outcome'] })}
      />
      <Select
        label={t('Room')}
        placeholder={t('Any room')}
        data={(only ? [hotel] : hotels).map(roomsAt)}
        value={room ?? null}
        onChange={(id) => onChange({ room: id ?? undefined })}
        nothingFoundMessage={t('No such room')}
        searchable
        clearable
        limit={100}
      />
      <UserField value={user} onChange={(id) => onChange({ user: id })} />
      <IdField label={t('Booking number')} value={booking} onChange={(id) => onChange({ booking: id })} />
      <IdField label={t('Site')} value={site} onChange={(id) => onChange({ site: id })} />
      <DayField
        label={t('First day')}
        value={from}
        onChange={(day) => onChange({ from: day, until: day && until && until < day ? day : until })}
      />
      <DayField label={t('Last day')} value={until} min={from} onChange={(day) => onChange({ until: day })} />
    </div>
  );
}

interface FieldProps {
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

function UserField({ value, onChange }: FieldProps): ReactNode {
  const [typed, setTyped] = useState('');
  const [q] = useDebouncedValue(typed.slice(0, 200), PAUSE);
  const found = useQuery({ ...read('GET /audit/people', { query: { q } }), placeholderData: keepPreviousData });
  const chosen = useQuery({ ...read('GET /audit/people', { query: { q: value } }), enabled: value !== undefined });
  const names = new Map(value ? [[value, value]] : []);
  for (const each of chosen.data?.items ?? []) if (each.id === value) names.set(each.id, nameOf(each));
  for (const each of found.data?.items ?? []) names.set(each.id, nameOf(each));
  return (
    <Select
      label={t('User')}
      placeholder={t('Anyone')}
      data={Array.from(names, ([id, label]) => ({ value: id, label }))}
      value={value ?? null}
      onChange={(id) => onChange(id ?? undefined)}
      onSearchChange={(text) => setTyped(text === names.get(value ?? '') ? '' : text)}
      nothingFoundMessage={t('No such user')}
      searchable
      clearable
    />
  );
}

function IdField({ label, value = '', onChange }: FieldProps & { label: string }): ReactNode {
  const [typing, setTyping] = useState<string>();
  const report = useDebouncedCallback((text: string) => onChange(text || undefined), PAUSE);
  return (
    <TextInput
      label={label}
      value={typing ?? value}
      maxLength={64}
      autoCapitalize="none"
      onBlur={() => {
        report.flush();
        setTyping(undefined);
      }}
      onChange={({ target }) => {
        const text = target.value.replaceAll(/[^\w-]/g, '');
        setTyping(text);
        report(text);
      }}
    />
  );
}
