import { Input, NumberInput, SimpleGrid } from '@mantine/core';
import type { Equipment } from '@roomlog/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { useHotels } from '../hotels/hotels.js';

interface Props {
  hotelId: string;
  /** With one, each item says how many are free then. */
  period?: { start: string; end: string };
  /** The booking that is being changed, whose own equipment counts as free. */
  bookingId?: string;
  value: Equipment;
  onChange: (equipment: Equipment) => void;
}

/** How many of each item of a hotel's stock. Nothing, at a hotel without any. */
export function EquipmentField({ hotelId, period, bookingId, value, onChange }: Props): ReactNode {
  const stock = useHotels().hotels.find(({ id }) => id === hotelId)?.equipment ?? [];
  const { start = '', end = '' } = period ?? {};
  const { data } = useQuery({
    ...read('GET /availability/equipment', { query: { hotelId, start, end, bookingId } }),
    enabled: start < end,
    placeholderData: start < end ? keepPreviousData : undefined,
  });
  // A booking keeps an item that its hotel has since dropped.
  const dropped = value.filter(({ id }) => !stock.some((item) => item.id === id));
  const items = [...stock, ...dropped.map(({ id }) => ({ id, name: id, count: 0 }))];
  if (items.length === 0) return null;

  const takenOf = (id: string): number => value.find((item) => item.id === id)?.count ?? 0;
  function take(changed: string, count: number): void {
    const all = items.map(({ id }) => ({ id, count: id === changed ? count : takenOf(id) }));
    onChange(all.filter((item) => item.count > 0));
  }

  return (
    <div role="group" aria-label={t('Equipment')}>
      <Input.Label labelElement="div">{t('Equipment')}</Input.Label>
      <SimpleGrid cols={{ base: 2, xs: 3 }} spacing="xs" verticalSpacing="xs">
        {items.map(({ id, name, count: total }) => {
          const free = data?.items.find((item) => item.id === id)?.free;
          return (
            <NumberInput
              key={id}
              label={name}
              description={
                free === undefined
                  ? t('{{total}} in stock', { total })
                  : t('{{free}} of {{total}} free', { free, total })
              }
              inputWrapperOrder={['label', 'input', 'description']}
              styles={{ label: { fontWeight: 400, overflowWrap: 'anywhere' }, root: { alignSelf: 'end' } }}
              placeholder="0"
              min={0}
              max={100_000}
              allowDecimal={false}
              allowNegative={false}
              value={takenOf(id) || ''}
              error={takenOf(id) > (free ?? total)}
              onChange={(count) => take(id, Number(count))}
            />
          );
        })}
      </SimpleGrid>
    </div>
  );
}
