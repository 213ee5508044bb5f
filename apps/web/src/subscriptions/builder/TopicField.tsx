import { NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { Topic } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotel } from '../../hotels/hotels.js';
import { useUser } from '../../session/session.js';
import { HotelsPicker, RoomsPicker, TypesPicker } from './Pickers.js';

interface Props {
  topic: Topic | undefined;
  error: string | undefined;
  onChange: (topic: Topic | undefined) => void;
}

export function TopicField({ topic, error, onChange }: Props): ReactNode {
  const hotel = useHotel();
  const hasOwn = useUser().maySomewhere('book') || topic?.kind === 'mine';
  function choose(kind: Topic['kind'] | ''): void {
    if (kind === '') onChange(undefined);
    else onChange(kind === 'mine' ? { kind } : { kind, id: kind === 'hotel' ? hotel.id : '' });
  }
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
      <NativeSelect
        label={t('Watch')}
        data={[
          { value: '', label: t('All hotels') },
          { value: 'hotel', label: t('A hotel') },
          { value: 'room-type', label: t('A room type') },
          { value: 'room', label: t('A room') },
          { value: 'booking', label: t('A booking, series or event') },
          ...(hasOwn ? [{ value: 'mine', label: t('My own bookings') }] : []),
        ]}
        value={topic?.kind ?? ''}
        onChange={({ target }) => choose(target.value as Topic['kind'] | '')}
      />
      {topic && topic.kind !== 'mine' && <Which topic={topic} error={error} onChange={onChange} />}
    </SimpleGrid>
  );
}

function Which({ topic: { kind, id }, error, onChange }: Props & { topic: Extract<Topic, { id: string }> }): ReactNode {
  const picking = {
    error,
    values: id ? [id] : [],
    onChange: ([chosen = '']: string[]) => onChange({ kind, id: chosen }),
  };
  if (kind === 'hotel') return <HotelsPicker label={t('Which hotel')} {...picking} />;
  if (kind === 'room-type') return <TypesPicker label={t('Which room type')} {...picking} />;
  if (kind === 'room') return <RoomsPicker label={t('Which room')} {...picking} />;
  return (
    <TextInput
      label={t('Confirmation number')}
      value={id}
      error={error}
      onChange={({ target }) => onChange({ kind, id: target.value.trim() })}
    />
  );
}
