import { Checkbox, NativeSelect, Select, TextInput } from '@mantine/core';
import type { RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { useHotel, useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import type { Day } from '../time/wall-clock.js';
import type { Settled } from './filters.js';
import classes from './list.module.css';
import type { Filters } from './routes.js';

interface Props {
  filters: Settled;
  rooms: readonly RoomView[];
  onChange: (changes: Filters) => void;
}

export function FilterFields({ filters, rooms, onChange }: Props): ReactNode {
  const { where, room, when, from, until, status, by } = filters;
  const { hotels } = useHotels();
  const hotel = useHotel();
  const { maySomewhere } = useUser();
  const optionsAt = (id: string): { value: string; label: string }[] =>
    rooms.filter(({ hotelId }) => hotelId === id).map((each) => ({ value: each.id, label: each.name }));

  return (
    <div className={classes.filters}>
      {hotels.length > 1 && (
        <NativeSelect
          label={t('Where')}
          data={[
            { value: '', label: t('This hotel') },
            { value: 'chain', label: t('All hotels') },
          ]}
          value={where ?? ''}
          onChange={({ target }) => onChange({ where: target.value ? 'chain' : undefined, room: undefined })}
        />
      )}
      <Select
        label={t('Room')}
        placeholder={t('Any room')}
        data={where ? hotels.map(({ id, name }) => ({ group: name, items: optionsAt(id) })) : optionsAt(hotel.id)}
        value={room ?? null}
        onChange={(id) => onChange({ room: id ?? undefined })}
        nothingFoundMessage={t('No such room')}
        searchable
        clearable
        limit={100}
      />
      <NativeSelect
        label={t('Status')}
        data={[
          { value: 'current', label: t('Booked or asked for') },
          { value: 'confirmed', label: t('Confirmed') },
          { value: 'unsettled', label: t('Not settled yet') },
          { value: 'held', label: t('Holds to decide') },
          { value: 'requested', label: t('Awaiting approval') },
          { value: 'waiting', label: t('Waitlist') },
          { value: 'no-show', label: t('No-shows') },
          { value: 'cancelled', label: t('Cancelled') },
          { value: 'declined', label: t('Declined') },
          { value: 'expired', label: t('Expired') },
          { value: 'all', label: t('Any status') },
        ]}
        value={status}
        onChange={({ target }) => onChange({ status: target.value as Filters['status'] })}
      />
      <NativeSelect
        label={t('When')}
        data={[
          { value: 'upcoming', label: t('Upcoming') },
          { value: 'past', label: t('Past') },
          { value: 'any', label: t('Any time') },
          { value: 'dates', label: t('Between dates') },
        ]}
        value={when}
        onChange={({ target }) =>
          onChange({ when: target.value as Filters['when'], from: undefined, until: undefined })
        }
      />
      {when === 'dates' && (
        <>
          <DayField
            label={t('First day')}
            value={from}
            onChange={(day) => onChange({ when, from: day, until: day && until && until < day ? day : until })}
          />
          <DayField label={t('Last day')} value={until} min={from} onChange={(day) => onChange({ when, until: day })} />
        </>
      )}
      {maySomewhere('book') && (
        <Checkbox
          className={classes.mine}
          label={t('Booked by or for me')}
          checked={by === 'me'}
          onChange={({ target }) => onChange({ by: target.checked ? 'me' : undefined })}
        />
      )}
    </div>
  );
}

interface DayProps {
  label: string;
  value: Day | undefined;
  min?: Day;
  onChange: (day: Day | undefined) => void;
}

/** A year that is half typed stays in the field. */
export function DayField({ label, value = '', min = '1970-01-02', onChange }: DayProps): ReactNode {
  const [typing, setTyping] = useState<string>();
  return (
    <TextInput
      type="date"
      label={label}
      min={min}
      max="2999-01-01"
      value={typing ?? value}
      onBlur={() => setTyping(undefined)}
      onChange={({ target }) => {
        setTyping(target.value);
        if (target.validity.valid) onChange(target.value || undefined);
      }}
    />
  );
}
