import { Select, Text } from '@mantine/core';
import { IconBuilding } from '@tabler/icons-react';
import { useNavigate } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotels } from './hotels.js';

export function HotelPicker(): ReactNode {
  const { hotels, hotel } = useHotels();
  const navigate = useNavigate();
  if (hotels.length < 2)
    return (
      <Text fw={600} truncate>
        {hotel?.name}
      </Text>
    );
  return (
    <Select
      aria-label={t('Hotel')}
      leftSection={<IconBuilding size={18} />}
      data={hotels.map(({ id, name }) => ({ value: id, label: name }))}
      value={hotel?.id}
      onChange={(id) => void navigate({ to: '.', search: (search) => ({ ...search, hotel: id ?? undefined }) })}
      allowDeselect={false}
      searchable={hotels.length > 10}
      limit={100}
      w={240}
      maw="100%"
      miw={0}
    />
  );
}
